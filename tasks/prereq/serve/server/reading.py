"""The routes that apps call. They take no longer than a switch of threads would, so they run on the event loop."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import FileResponse

from prereq.serve.guide.names import NotFoundError
from prereq.serve.guide.records import Explanation, Found, ItemDetails, Part
from prereq.serve.server.lesson_files import lesson_response
from prereq.serve.server.questions import Limit, WhichLevel
from prereq.serve.server.responses import guide_of, returning, tagged
from prereq.serve.server.section_page import has_section_page, section_page

router = APIRouter(prefix="/api/collections", tags=["Reading"])

Name = Annotated[str, Query(max_length=2000, description="An id, name, title or alias.")]


@router.get("", responses=returning(list[str]))
async def collections(request: Request) -> Response:
    """The names of the collections in the live release."""
    return tagged(request, guide_of(request).collections())


@router.get("/{collection}/search", responses=returning(list[Found]))
def search(
    request: Request,
    collection: str,
    q: Annotated[str, Query(max_length=2000, description="Part of a name, a phrase or a whole question.")],
    level: WhichLevel = None,
    limit: Limit = 20,
) -> Response:
    """Concepts, and resources with the passage that fits, best first."""
    # In a thread, since the first search of a release that has no index makes one.
    options = {"level": level, "limit": limit, "excerpts": request.app.state.access.may_open_lessons(request)}
    return tagged(request, guide_of(request).search(q, collection=collection, **options))


@router.get("/{collection}/item", responses=returning(ItemDetails))
async def item(request: Request, collection: str, name: Name, level: WhichLevel = None) -> Response:
    """One item, with its lessons and its direct edges."""
    return tagged(request, guide_of(request).item(name, collection=collection, level=level))


@router.get("/{collection}/contents", responses=returning(list[Part]))
async def contents(request: Request, collection: str) -> Response:
    """The grades, books and chapters, in reading order."""
    return tagged(request, guide_of(request).contents(collection=collection))


@router.get("/{collection}/why", responses=returning(Explanation))
async def why(
    request: Request, collection: str, prerequisite: Name, dependent: Name, level: WhichLevel = None
) -> Response:
    """The evidence that one item comes before another."""
    return tagged(request, guide_of(request).why(prerequisite, dependent, collection=collection, level=level))


@router.head("/{collection}/lessons/{resource_id}", include_in_schema=False)
@router.get("/{collection}/lessons/{resource_id}", response_class=FileResponse)
async def lesson_file(request: Request, collection: str, resource_id: str) -> Response:
    """A lesson's PDF or recording, whole or in ranges. Add `#page=` and its `page`, or `#t=` and its `start`.

    For any other kind of book, and for captions alone, a page with the text.
    """
    guide = guide_of(request)
    release, graph = guide.read(collection)
    resource = graph.names.find(resource_id, "resource")
    if has_section_page(lesson := graph.lessons[resource.id][0]):
        return section_page(release, graph.collection, lesson)
    # The path comes from the release, which has one only for a file that a run read as a book or a recording.
    if (name := lesson.file) is None:
        raise NotFoundError(f"“{resource.title}” has no book or recording.")
    if not (file := guide.home.collections / graph.collection / name).is_file():
        raise NotFoundError(f"{name} was moved or deleted after the last run.")
    return lesson_response(file)
