"""Finds a sheet's header row, and the place of each wanted column in it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from prereq.core.errors import RejectedError

WITHIN = 50  # rows

_SPELLINGS = {"dependant": "dependent", "prereq": "prerequisite", "aliase": "alia", "reviewedon": "date"}


@dataclass(frozen=True)
class Header:
    number: int
    cells: list[str]
    places: dict[str, list[int]]

    @property
    def fit(self) -> tuple[int, int]:
        return len(self.places), len(self.cells)

    def has(self, columns: Sequence[str]) -> bool:
        return self.places.keys() >= {*columns}


def bare(name: str) -> str:
    """A file's or a column's name without case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


def _column_key(cell: str) -> str:
    key = bare(cell).removesuffix("s")
    return _SPELLINGS.get(key, key)


def find(grid: Iterable[list[str]], wanted: Sequence[str]) -> Header:
    """The row near the top that names the most columns. What stands above it is a title."""
    columns = {_column_key(column): column for column in wanted}
    best, best_rank = Header(0, [], {}), (-1, 0)
    for number, row in enumerate(islice(grid, WITHIN), 1):
        places: dict[str, list[int]] = {}
        for place, cell in enumerate(row):
            if column := columns.get(_column_key(cell)):
                places.setdefault(column, []).append(place)
        # A title "Concepts" gives way to a header "concept" right below it.
        exact = sum(bare(row[found[0]]) == bare(column) for column, found in places.items())
        rank = (len(places), exact if best.number >= number - 2 else 0)
        if any(row) and rank > best_rank:
            best, best_rank = Header(number, row, places), (len(places), exact)
    return best


def require(header: Header, required: Sequence[str]) -> None:
    if not header.cells:
        raise RejectedError(f"it is empty. It needs a header row with {listed(required)}.")
    if missing := [column for column in required if column not in header.places]:
        found = listed([cell[:40] for cell in header.cells[:12] if cell])
        raise RejectedError(f"row {header.number}: the header lacks {listed(missing)}. It has {found}.")


def check(header: Header, optional: Sequence[str]) -> None:
    for column, places in header.places.items():
        if len(places) > 1:
            raise RejectedError(f'row {header.number}: two columns are called "{column}". Rename one.')
    taken = {places[0] for places in header.places.values()}
    spare = [cell for place, cell in enumerate(header.cells) if place not in taken and cell]
    for column in optional:
        for cell in spare:
            if column not in header.places and _is_typo(bare(cell), bare(column)):
                raise RejectedError(f'row {header.number}: the column "{cell}" looks like "{column}". Rename it.')


def _is_typo(typed: str, column: str) -> bool:
    from rapidfuzz.distance import OSA

    return len(column) > 4 and OSA.distance(typed, column) == 1


def listed(names: Sequence[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)
