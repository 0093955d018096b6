"""The routes that correct the graph. They wait for the disk, so FastAPI runs them in threads."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from msgspec.structs import astuple

from prereq.serve.editor import history, lists, saving
from prereq.serve.editor.effects import Effects
from prereq.serve.editor.requests import Edit
from prereq.serve.guide.edited import Edited
from prereq.serve.server.reading import Limit, Name
from prereq.serve.server.responses import answer, guide_of, returning

router = APIRouter(prefix="/api/collections/{collection}", tags=["Editing"])

Target = Annotated[str | None, Query(max_length=2000, description="The item whose path `gone` and `come` are about.")]


class Saved(Effects):
    """What an edit did, and the `id` with which to undo it."""

    id: str


class Undone(Effects):
    """What undoing did. Paths show it at once. If it `was_published`, SQL has the edit until the next run."""

    was_published: bool


def _edited(request: Request, collection: str) -> Edited:
    release, graph = guide_of(request).read(collection)
    return release.edited(graph.collection)


@router.post("/edits", status_code=201, responses=returning(Saved, 201))
def save_edit(request: Request, collection: str, edit: Edit) -> Response:
    """Save corrections as a new sheet in `reviews/edits/`. Paths show them at once, and the next run publishes them."""
    id, effects = saving.save(_edited(request, collection), edit)
    return answer(Saved(*astuple(effects), id), 201)  # type: ignore[call-arg]


@router.post("/preview", responses=returning(Effects))
def preview_edit(request: Request, collection: str, edit: Edit) -> Response:
    """What saving these corrections would do. Nothing is saved."""
    return answer(saving.preview(_edited(request, collection), edit))


@router.get("/edits", responses=returning(list[history.SavedEdit]))
def pending_edits(request: Request, collection: str) -> Response:
    """The edits that no release has yet, oldest first."""
    entries = history.history(_edited(request, collection), request.app.state.access.may_edit(request))
    return answer([entry for entry in entries if not entry.is_published])


@router.delete("/edits/{id}", responses=returning(Undone))
def undo_edit(request: Request, collection: str, id: str, target: Target = None) -> Response:
    """Undo an edit, published or not, by deleting its sheet."""
    edited = _edited(request, collection)
    effects = saving.undo(edited, id, target)
    return answer(Undone(*astuple(effects), id in edited.published_edits))  # type: ignore[call-arg]


@router.post("/edits/{id}/preview-undo", responses=returning(Effects))
def preview_undo(request: Request, collection: str, id: str, target: Target = None) -> Response:
    """What undoing an edit would do."""
    return answer(saving.preview_undo(_edited(request, collection), id, target))


@router.get("/history", responses=returning(list[history.SavedEdit]))
def edit_history(request: Request, collection: str, limit: Limit = 1_000_000) -> Response:
    """Every edit and review sheet, published or not, newest first."""
    entries = history.history(_edited(request, collection), request.app.state.access.may_edit(request))
    return answer(entries[::-1][:limit])


@router.get("/last-run", responses=returning(list[history.ChangedList]))
def last_run(request: Request, collection: str) -> Response:
    """What the models changed in the live release, in the lists that no teacher has approved."""
    release, graph = guide_of(request).read(collection)
    return answer(history.changed_lists(release, release.published(graph.collection)))


@router.get("/needs", responses=returning(list[lists.Entry]))
def list_of_needs(request: Request, collection: str, name: Name) -> Response:
    """An item's direct prerequisites, and then its ten likeliest others."""
    return answer(lists.list_of(guide_of(request).release, _edited(request, collection), name))
