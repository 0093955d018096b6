"""The explorer, and the routes that only its script calls."""

from functools import cache

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from prereq.serve.explorer.data import read_collection
from prereq.serve.explorer.page import render_served_page
from prereq.serve.guide.why import evidence_for
from prereq.serve.server.access import Access, unauthorised
from prereq.serve.server.docs import render_docs
from prereq.serve.server.responses import HEADERS, answer, guide_of

router = APIRouter(include_in_schema=False)

# In another site's frame, a teacher could be tricked into clicking.
_PAGE_HEADERS = HEADERS | {"Content-Security-Policy": "frame-ancestors 'none'", "X-Frame-Options": "DENY"}
_page = cache(render_served_page)


@router.get("/")
def page(request: Request) -> Response:
    if request.app.state.access.may_read(request):
        return HTMLResponse(_page(), 200, _PAGE_HEADERS)
    return HTMLResponse(_page(), 401, _PAGE_HEADERS | {"WWW-Authenticate": "Bearer"})


@router.get("/docs")
def docs(request: Request) -> Response:
    return HTMLResponse(render_docs(request.app.openapi()), 200, _PAGE_HEADERS)


@router.post("/api/session")
def sign_in(request: Request) -> Response:
    access: Access = request.app.state.access
    if not access.has_token(request):
        return unauthorised("That is not this server's token.")
    response = answer({"can_edit": access.may_edit(request)})
    response.set_cookie(access.cookie, access.read_token, httponly=True, secure=request.url.scheme == "https")
    return response


@router.delete("/api/session")
def sign_out(request: Request) -> Response:
    response = answer({})
    response.delete_cookie(request.app.state.access.cookie)
    return response


@router.get("/api/collections/{collection}/explorer")
def explorer_data(request: Request, collection: str) -> Response:
    release, graph = guide_of(request).read(collection)
    if request.headers.get("if-none-match") == f'"{graph.version}"':
        return Response(status_code=304, headers=HEADERS)
    return answer(read_collection(release, graph))


@router.get("/api/collections/{collection}/evidence")
def evidence(request: Request, collection: str, prerequisite: str, dependent: str) -> Response:
    pair = prerequisite, dependent
    return answer(evidence_for(*guide_of(request).read(collection), [pair])[pair])
