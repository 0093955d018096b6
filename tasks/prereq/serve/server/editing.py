"""The routes that correct the graph. They wait for the disk, so FastAPI runs them in threads."""

from fastapi import APIRouter, Request, Response
from msgspec import Struct

from prereq.serve.server import editor
from prereq.serve.server.responses import answer, guide_of, returning

router = APIRouter(prefix="/api/collections/{collection}/edits", tags=["Editing"])


class SavedCorrection(Struct):
    """A correction, with the names that its items had when it was made."""

    action: str
    item: str
    to: str


class SavedEdit(Struct):
    """An edit that no release has yet."""

    id: str
    corrections: list[SavedCorrection]


class Saved(Struct):
    """The id with which to undo an edit."""

    id: str


class Undone(Struct):
    """An edit that `was_published` stays in paths until the next run."""

    was_published: bool


@router.post("", status_code=201, responses=returning(Saved, 201))
def save_edit(request: Request, collection: str, edit: editor.Edit) -> Response:
    """Save corrections as a new sheet in `reviews/edits/`. Paths show them at once, and the next run learns."""
    return answer(Saved(editor.save(guide_of(request), collection, edit)), 201)


@router.get("", responses=returning(list[SavedEdit]))
def pending_edits(request: Request, collection: str) -> Response:
    """The edits that no release has yet, oldest first."""
    edits = editor.pending(guide_of(request), collection)
    return answer(
        [SavedEdit(id, [SavedCorrection(row.action, row.item, row.to) for row in rows]) for id, rows in edits.items()]
    )


@router.delete("/{id}", responses=returning(Undone))
def undo_edit(request: Request, collection: str, id: str) -> Response:
    """Undo an edit, by deleting its sheet."""
    return answer(Undone(editor.undo(guide_of(request), collection, id)))
