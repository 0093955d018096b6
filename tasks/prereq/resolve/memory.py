"""What ingestion remembers from the live release: every item there has been, and what each row of a sheet meant."""

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from prereq.core import lake
from prereq.core.lake import Row
from prereq.corrections import edits
from prereq.corrections.statements import Statement
from prereq.text.names import fold

_folded = lru_cache(100_000)(fold)  # a label sheet repeats each name many times


class Memory(NamedTuple):
    identities: list[Row]
    bindings: list[Row]


def load_previous(earlier: Path | None) -> Memory:
    return Memory(*(lake.read(earlier, table, list(lake.TABLES[table])) if earlier else [] for table in Memory._fields))


def binding(statement: Statement) -> Row:
    """Its row of `bindings`."""
    return {
        "file": statement.file,
        "kind": statement.kind,
        "first": statement.first or statement.typed_ids[0] or statement.first_id,
        "second": statement.second or statement.typed_ids[1] or statement.second_id,
        "answer": f"{statement.action} {_folded(statement.reviewer or '')}",
        "first_id": statement.first_id or None,
        "second_id": statement.second_id or None,
        "arrival": statement.arrival,
    }


def as_first_read(statements: list[Statement], bindings: list[Row]) -> list[Statement]:
    """With the ids and the arrival that the same rows had before.

    A name may pass to another item, as "Summary (2)" does when a chapter is inserted, so a row keeps its items for
    as long as it is not retyped. The rows of a file that has gone may have moved to a new one, unless they were undone.
    """
    files, known_files = {statement.file for statement in statements}, {row["file"] for row in bindings}
    by_pair: dict[tuple[str | None, ...], list[Row]] = defaultdict(list)
    for row in bindings:
        by_pair[_key(row, row["file"] in files)].append(row)
    arrival = 1 + max((row["arrival"] for row in bindings), default=-1)
    claimed: set[int] = set()
    remembered = []
    for statement in statements:
        now = binding(statement)
        alike = by_pair.get(_key(now, statement.file in known_files), [])
        same = next((row for row in alike if row["answer"] == now["answer"] and id(row) not in claimed), None)
        claimed.add(id(same))
        before = same or next(iter(alike), now)
        first_id, second_id = (before[key] or now[key] or "" for key in ("first_id", "second_id"))
        arrived = same["arrival"] if same else arrival
        remembered.append(replace(statement, arrival=arrived, first_id=first_id, second_id=second_id))
    return remembered


def _key(row: Row, is_in_place: bool) -> tuple[str | None, ...]:
    file = row["file"] if is_in_place or edits.id_of(row["file"]) else None
    return file, row["kind"], _folded(row["first"]), _folded(row["second"])
