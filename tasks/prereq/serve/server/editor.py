"""Checks a teacher's corrections against the graph, and saves them as a new sheet."""

import threading
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import PurePosixPath
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from prereq.core import corrections
from prereq.core.corrections import Correction
from prereq.core.errors import UserError
from prereq.core.ids import new_id
from prereq.serve.guide.editing import ConflictError, Draft
from prereq.serve.guide.graph import Graph
from prereq.serve.guide.guide import Guide
from prereq.serve.guide.names import Names, NotFoundError
from prereq.serve.guide.records import Item, Level
from prereq.serve.guide.why import find_pair

_LONGEST_NAME = 200
# Each edit is checked against all before it.
_one_at_a_time = threading.Lock()


class Change(BaseModel):
    """A row of a corrections sheet. An item is given by its id, name, title or alias."""

    model_config = ConfigDict(extra="forbid", str_max_length=2000)

    action: Literal["drop", "keep", "add", "rename", "merge", "pin", "unpin", "confirm", "deny"]
    item: str
    to: str = ""
    level: Level | None = None
    description: str = ""


class Edit(BaseModel):
    """Corrections that are saved together, or not at all, and are undone together."""

    model_config = ConfigDict(extra="forbid", str_max_length=_LONGEST_NAME)

    corrections: Annotated[list[Change], Field(min_length=1, max_length=200)]
    reviewer: str = ""


def save(guide: Guide, collection: str, edit: Edit) -> str:
    """Return the new edit's id."""
    with _one_at_a_time:
        release, graph = guide.read(collection)
        folder = guide.home.collections / graph.collection
        if not folder.is_dir():
            raise ConflictError(f"The folder of {graph.collection} is missing from sources/, so nothing can be saved.")
        # The local date, as on teachers' own sheets, since the later of two verdicts counts.
        signed = {"reviewer": " ".join(edit.reviewer.split()), "date": date.today().isoformat()}
        rows = [replace(row, **signed) for row in _checked(graph, edit.corrections)]
        try:
            file = corrections.save(folder, rows)
        except OSError as error:
            raise ConflictError(
                f"Nothing was saved: {corrections.EDITS} cannot be written ({error.strerror})."
            ) from error
        release.graph(graph.collection, afresh=True)
    return PurePosixPath(file).stem


def undo(guide: Guide, collection: str, id: str) -> bool:
    """Delete an edit's sheet. Return whether the live release has it, and so keeps it until the next run."""
    with _one_at_a_time:
        release, graph = guide.read(collection)
        folder = guide.home.collections / graph.collection
        if (file := f"{corrections.EDITS}/{id}.csv") not in corrections.saved(folder):
            raise NotFoundError("That change is already undone.")
        try:
            (folder / file).unlink(missing_ok=True)
        except OSError as error:
            raise ConflictError(f"{file} cannot be deleted ({error.strerror}).") from error
        release.graph(graph.collection, afresh=True)
    return file not in graph.pending


def pending(guide: Guide, collection: str) -> dict[str, list[Correction]]:
    _, graph = guide.read(collection)
    edits = {}
    for file in graph.pending:
        with suppress(FileNotFoundError):  # undone a moment ago
            edits[PurePosixPath(file).stem] = corrections.load(guide.home.collections / graph.collection, file)
    return edits


def _checked(graph: Graph, changes: Sequence[Change]) -> list[Correction]:
    """Each change sees those before it, so that one edit can add a concept and link it."""
    draft, names, rows = Draft(graph), graph.names, []
    for change in changes:
        rows.append(_resolved(change, names, graph.collection))
        draft.apply(rows[-1])
        if change.action in corrections.ITEM_ACTIONS:
            names = Names(graph.collection, draft.graph.items, draft.graph.redirects)
    return rows


def _resolved(change: Change, names: Names, collection: str) -> Correction:
    def row(item: Item, to: Item | None = None) -> Correction:
        ends = {"to": to.item, "to_id": to.id} if to else {}
        about = {"level": item.level, "description": change.description}
        return Correction(change.action, item.item, item_id=item.id, **about, **ends)

    if change.to and change.action in ("add", "drop", "keep"):
        raise UserError(f"{change.action} acts on one item, so it takes no “to”. For an edge, use confirm or deny.")
    match change.action:
        case "add":
            name = _free_name(change.item, names)
            id = new_id(collection, "concept", name)
            return Correction("add", name, level="concept", description=change.description, item_id=id)
        case "drop" | "keep":
            return row(names.find(change.item, change.level))
        case "rename":
            concept = names.find(change.item, "concept")
            return replace(row(concept), to=_free_name(change.to, names, concept))
        case "merge":
            return row(*find_pair(names, change.item, change.to, "concept"))
        case "pin" | "unpin":
            return row(names.find(change.item, "concept"), names.find(change.to, "resource"))
        case "confirm" | "deny":
            return row(*find_pair(names, change.item, change.to, change.level))


def _free_name(typed: str, names: Names, own: Item | None = None) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not 0 < len(name) <= _LONGEST_NAME or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise UserError(f"A name has 1 to {_LONGEST_NAME} characters, and no control character.")
    if others := [item for item in names.matches(name, "concept") if item is not own]:
        raise ConflictError(f"“{name}” already means “{others[0].item}”.{' Merge the two instead.' if own else ''}")
    return name
