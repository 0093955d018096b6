"""A row of a sheet that says something about one or two items, and what it meant when it was first read."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from prereq.core.corrections import EDGE_ACTIONS, LESSON_ACTIONS
from prereq.core.lake import Row
from prereq.text.names import fold

_folded = lru_cache(100_000)(fold)  # a label sheet repeats each name many times


@dataclass(slots=True)
class Statement:
    action: str
    first: str
    second: str
    file: str
    row_number: int
    level: str = ""  # of `first`, if the sheet says
    typed_ids: tuple[str, str] = ("", "")
    description: str = ""
    reviewer: str | None = None
    date: datetime.date | None = None
    note: str | None = None
    is_correction: bool = False

    @property
    def kind(self) -> str:
        return "edge" if self.action in EDGE_ACTIONS else "lesson" if self.action in LESSON_ACTIONS else self.action


def bind(statements: list[Statement], earlier: list[Row]) -> list[Row]:
    """A row of `bindings` for each statement, with the ids and the arrival that the same row had before.

    A name may pass to another item, as "Summary (2)" does when a chapter is inserted, so a row keeps its items for
    as long as it is not retyped. The rows of a file that has gone may have moved to a new one.
    """
    files = {statement.file for statement in statements}
    known_files = {row["file"] for row in earlier}
    by_pair: dict[tuple[str | None, ...], list[Row]] = defaultdict(list)
    for row in earlier:
        by_pair[_key(row["file"] if row["file"] in files else None, row)].append(row)
    arrival = 1 + max((row["arrival"] for row in earlier), default=-1)
    claimed: set[int] = set()
    bindings = []
    for statement in statements:
        binding = _binding(statement) | {"arrival": arrival}
        alike = by_pair.get(_key(statement.file if statement.file in known_files else None, binding), [])
        alike = [row for row in alike if statement.level in ("", row["level"]) or not row["first_id"]]
        same = next((row for row in alike if row["answer"] == binding["answer"] and id(row) not in claimed), None)
        if same:
            claimed.add(id(same))
            binding["arrival"] = same["arrival"]
        if before := same or next(iter(alike), None):
            binding |= {key: before[key] for key in ("level", "first_id", "second_id")}
        bindings.append(binding)
    return bindings


def oldest_first(bound: Iterable[tuple[Statement, Row]]) -> list[tuple[Statement, Row]]:
    """By date. A row with none follows all that arrived before it, in an earlier run, file or row."""
    latest, dated = datetime.date.min, []
    for statement, binding in sorted(bound, key=lambda pair: pair[1]["arrival"]):
        latest = max(latest, statement.date or latest)
        dated.append((statement.date or latest, statement, binding))
    return [(statement, binding) for _, statement, binding in sorted(dated, key=lambda row: row[0])]


def _binding(statement: Statement) -> Row:
    first, second = statement.first or statement.typed_ids[0], statement.second or statement.typed_ids[1]
    answer = f"{statement.action} {_folded(statement.reviewer or '')}"
    unbound = {"level": None, "first_id": None, "second_id": None}
    return {
        "file": statement.file,
        "kind": statement.kind,
        "first": first,
        "second": second,
        "answer": answer,
    } | unbound


def _key(file: str | None, binding: Row) -> tuple[str | None, ...]:
    return file, binding["kind"], _folded(binding["first"]), _folded(binding["second"])
