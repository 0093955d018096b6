"""A row of a sheet that says something about one or more items."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

from prereq.sheets import values

ITEM_ACTIONS = ("drop", "keep", "add", "rename", "merge")
LESSON_ACTIONS = {"pin": 1, "unpin": 0}
PAIR_ACTIONS = {"confirm": 1, "deny": 0}
ACTIONS = (*ITEM_ACTIONS, *LESSON_ACTIONS, *PAIR_ACTIONS, "approve", "assume")
PLACE = ("start", "end", "page")
EDITS = "reviews/edits"  # where the editor saves


class Name(NamedTuple):
    """How a row refers to an item."""

    text: str
    typed_id: str  # it counts only if its item has had the name
    id: str  # what the editor wrote, or what the row meant when it was first read. It always counts


@dataclass(frozen=True, slots=True, eq=False)
class Statement:
    """A label or a verdict is a `confirm` or a `deny` that is no correction. An approval lists its items with ";"."""

    action: str
    first: str
    second: str
    file: str
    row_number: int
    level: str = ""  # of `first`, if the sheet says
    first_id: str = ""
    second_id: str = ""
    typed_ids: tuple[str, str] = ("", "")
    description: str = ""
    reviewer: str | None = None
    date: datetime.date | None = None
    note: str | None = None
    is_review: bool = False  # from reviews/, as against a label sheet
    is_correction: bool = False
    arrival: int = 0  # rows that one run read for the first time share it
    # Where in its resource a pin is, as typed.
    start: str = ""
    end: str = ""
    page: str = ""

    @property
    def kind(self) -> str:
        return "edge" if self.action in PAIR_ACTIONS else "lesson" if self.action in LESSON_ACTIONS else self.action

    @property
    def names(self) -> list[Name]:
        """The items that it is about."""
        first = Name(self.first, self.typed_ids[0], self.first_id)
        if self.action == "approve":
            return [first, *self._listed()]
        second = Name(self.second, self.typed_ids[1], self.second_id)
        return [first, second] if self.kind in ("edge", "lesson", "merge") else [first]

    def _listed(self) -> list[Name]:
        texts, typed_ids = values.names(self.second), values.names(self.typed_ids[1])
        ids = self.second_id.split(";") if self.second_id else []
        # Typed ids yield to a list that was retyped. The editor's stand, since a name may hold a separator.
        count = len(ids) or len(texts) or len(typed_ids)
        columns = (column if len(column) == count else [""] * count for column in (texts, typed_ids, ids))
        return list(map(Name._make, zip(*columns, strict=True)))


def oldest_first(reviews: Iterable[Statement]) -> list[Statement]:
    """By date. A row with none follows all that arrived before it, in an earlier run, file or row.

    An edit also follows all that the editor showed when it was made, even a row that is dated in the future.
    """
    latest, dated = datetime.date.min, []
    for _, together in groupby(sorted(reviews, key=attrgetter("arrival")), attrgetter("arrival")):
        shown = latest
        for statement in together:
            date = statement.date or latest
            date = max(date, shown) if statement.file.lower().startswith(f"{EDITS}/") else date
            latest = max(latest, date)
            dated.append((date, statement))
    return [statement for _, statement in sorted(dated, key=itemgetter(0))]
