"""An edit as it is asked for, and as the rows of a sheet."""

import unicodedata
from dataclasses import replace
from typing import Annotated, Literal

from msgspec.structs import asdict
from pydantic import BaseModel, ConfigDict, Field

from prereq.core.errors import UserError
from prereq.corrections.pins import pinned_place
from prereq.corrections.statements import Statement
from prereq.serve.guide.edited import Outcome
from prereq.serve.guide.names import Names
from prereq.serve.guide.records import Item, Level
from prereq.serve.guide.why import find_pair
from prereq.sheets import values

_LONGEST_NAME = 200


class ConflictError(UserError):
    """A correction that contradicts what is already settled."""


class Change(BaseModel):
    """A row of a corrections sheet. An item is given by its id, name, title or alias.

    For `approve`, `to` lists all that the item directly needs, as a list or with ";" between them.
    A `pin` may give a video's `start` and `end`, as seconds or as "29:05", or a section's `page`.
    """

    model_config = ConfigDict(extra="forbid", str_max_length=2000)

    action: Literal["drop", "keep", "add", "rename", "merge", "pin", "unpin", "confirm", "deny", "approve", "assume"]
    item: str
    to: str | Annotated[list[str], Field(max_length=100)] = ""
    level: Level | None = None
    description: str = ""
    start: str | float = ""
    end: str | float = ""
    page: str | int = ""


class Edit(BaseModel):
    """Corrections that are saved together, or not at all, and are undone together.

    The answer says what they do to the path to `target`, if one is given.
    """

    model_config = ConfigDict(extra="forbid", str_max_length=2000)

    corrections: Annotated[list[Change], Field(min_length=1, max_length=200)]
    reviewer: Annotated[str, Field(max_length=_LONGEST_NAME)] = ""
    target: str | None = None


def as_statement(change: Change, blank: Statement, so_far: Outcome) -> Statement:
    """`blank` has the row's place and signature."""
    names, row = so_far.graph.names, replace(blank, action=change.action, description=change.description)

    def about(item: Item, *others: Item) -> Statement:
        seconds = {"second": "; ".join(each.item for each in others), "second_id": ";".join(each.id for each in others)}
        return replace(row, first=item.item, first_id=item.id, level=item.level, **seconds)  # type: ignore[arg-type]

    start, end, page = (str(cell).strip() for cell in (change.start, change.end, change.page))
    if (start or end or page) and change.action != "pin":
        raise UserError("Only pin takes a start, an end or a page.")
    if change.action == "approve":
        item = names.find(change.item, change.level)
        listed = values.names(change.to) if isinstance(change.to, str) else change.to
        return about(item, *{(each := names.find(name, item.level)).id: each for name in listed}.values())
    if not isinstance(to := change.to, str):
        raise UserError(f"Only approve takes a list as “to”. Give {change.action} one name.")
    if to and change.action in ("add", "drop", "keep", "assume"):
        raise UserError(f"{change.action} acts on one item, so it takes no “to”. For an edge, use confirm or deny.")
    match change.action:
        case "add":
            return replace(row, first=_free_name(change.item, names), level="concept")
        case "drop" | "keep" | "assume":
            return _of_a_dropped_item(change, row, so_far) or about(names.find(change.item, change.level))
        case "rename":
            concept = names.find(change.item, "concept")
            return replace(about(concept), second=_free_name(to, names, concept))
        case "merge":
            return about(*find_pair(names, change.item, to, "concept"))
        case "pin" | "unpin":
            pin = about(names.find(change.item, "concept"), resource := names.find(to, "resource"))
            pin = replace(pin, start=start, end=end, page=page)
            try:
                pinned_place(pin, asdict(so_far.graph.lessons[resource.id][0]))
            except ValueError as error:
                raise UserError(str(error)) from error
            return pin
        case "confirm" | "deny":
            return about(*find_pair(names, change.item, to, change.level))


def _of_a_dropped_item(change: Change, row: Statement, so_far: Outcome) -> Statement | None:
    """A dropped concept's name still means it, and not the section of that title."""
    for level in [change.level] if change.level else ("concept", "resource"):
        if so_far.graph.names.matches(change.item, level):
            break
        item = so_far.corrector.references.at(level).find(change.item, change.item)
        if item and item.is_dropped:
            if change.action != "keep":
                raise ConflictError(f"“{item.name}” is already dropped.")
            return replace(row, first=item.name, first_id=item.id, level=level)
    return None


def _free_name(typed: str, names: Names, own: Item | None = None) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not 0 < len(name) <= _LONGEST_NAME or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise UserError(f"A name has 1 to {_LONGEST_NAME} characters, and no control character.")
    if others := [item for item in names.matches(name, "concept") if not own or item.id != own.id]:
        raise ConflictError(f"“{name}” already means “{others[0].item}”.{' Merge the two instead.' if own else ''}")
    return name
