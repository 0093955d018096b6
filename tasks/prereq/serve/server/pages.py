"""The explorer, and the routes that only its script calls."""

from functools import cache

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from prereq.serve.explorer.data import read_collection
from prereq.serve.explorer.page import render_served_page
from prereq.serve.guide.why import evidence_for
from prereq.serve.server.access import Access, unauthorised
from prereq.serve.server.docs import render_docs
from prereq.serve.server.responses import HEADERS, answer, guide_of, is_held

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
    token = access.approved_token if access.is_limited(request) else access.read_token
    response.set_cookie(access.cookie, token, httponly=True, secure=request.url.scheme == "https")
    return response


@router.get("/api/tokens")
def tokens(request: Request) -> Response:
    """For the links that a teacher hands out. The token for approved paths does not open this route."""
    access: Access = request.app.state.access
    return answer({"read": access.read_token, "approved": access.approved_token})


@router.delete("/api/session")
def sign_out(request: Request) -> Response:
    response = answer({})
    response.delete_cookie(request.app.state.access.cookie)
    return response


@router.get("/api/collections/{collection}/explorer")
def explorer_data(request: Request, collection: str) -> Response:
    release, graph = guide_of(request).read(collection)
    if is_held(request, f'"{graph.version}"'):
        return Response(status_code=304, headers=HEADERS)
    return answer(read_collection(release, graph))


@router.get("/api/collections/{collection}/evidence")
def evidence(request: Request, collection: str, prerequisite: str, dependent: str) -> Response:
    pair = prerequisite, dependent
    release, graph = guide_of(request).read(collection)
    graph.check_open(graph.names.find(dependent, None).title, prerequisite in graph.lists.get(dependent, ()))
    return answer(evidence_for(release, graph, [pair])[pair])
