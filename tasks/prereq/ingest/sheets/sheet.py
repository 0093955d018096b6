"""Reads named columns from a sheet, however it was saved."""

import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from prereq.core import encoding, formulas
from prereq.core.errors import RejectedError
from prereq.ingest.collection.layout import bare
from prereq.ingest.sheets import grids

MAX_ROWS = 2_000_000
HEADER_WITHIN = 50

Cells = dict[str, str]

# The first occurs in no file. It reads a sheet of one column, where a comma belongs to the name.
_DELIMITERS = "\x1f,;\t|"
_SPELLINGS = {"dependant": "dependent", "prereq": "prerequisite", "aliase": "alia", "reviewedon": "date"}
_PADDING = re.compile(r"^[\s\u200b\ufeff]+|(?<![\s\u200b\ufeff])[\s\u200b\ufeff]+$")


@dataclass(frozen=True)
class Sheet:
    rows: list[tuple[int, Cells]]  # with a cell for each wanted column that the sheet has
    others: dict[str, set[str]]  # the first few distinct values in each other column


@dataclass(frozen=True)
class _Header:
    number: int
    cells: list[str]
    places: dict[str, list[int]]

    @property
    def fit(self) -> tuple[int, int]:
        return len(self.places), len(self.cells)


def read_sheet(path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> list[tuple[int, Cells]]:
    """Each row's number and cells. A blank cell is "", and an optional column that is absent has no key."""
    return open_sheet(path, str(path), required, optional).rows


def open_sheet(path: Path, name: str, required: Sequence[str], optional: Sequence[str] = ()) -> Sheet:
    """As `read_sheet`, with messages that call the file `name`."""
    try:
        data = grids.read_bytes(path)
        find = _in_workbook if grids.is_workbook(data) else _in_text
        header, grid = find(data, required, [*required, *optional])
        _check_header(header, optional)
        return _read_body(header, grid)
    except RejectedError as error:
        raise RejectedError(f"{name}: {error}") from error
    except UnicodeError as error:
        raise RejectedError(f"{name}: it is neither text nor a workbook. Save it as CSV UTF-8 or as .xlsx.") from error


def _in_text(data: bytes, required: Sequence[str], wanted: Sequence[str]) -> tuple[_Header, Iterable[list[str]]]:
    """The delimiter is the one that makes the best header."""
    text = encoding.open_text(data)
    start = io.StringIO(text.read(100_000))
    headers = {mark: _best_header(grids.text_grid(start, mark, strict=False), wanted) for mark in _DELIMITERS}
    delimiter = max(headers, key=lambda mark: headers[mark].fit)
    _require(headers[delimiter], required)
    _check_size(headers[delimiter], grids.text_grid(text, delimiter, strict=True))
    return headers[delimiter], grids.text_grid(text, delimiter, strict=True)


def _in_workbook(data: bytes, required: Sequence[str], wanted: Sequence[str]) -> tuple[_Header, Iterable[list[str]]]:
    """The tab is the one with the header, so notes may sit on other tabs."""
    tabs = grids.workbook_grids(data) or {"": []}
    headers = {tab: _best_header(rows, wanted) for tab, rows in tabs.items()}
    best = max(headers, key=lambda tab: len(headers[tab].places))
    _require(headers[best], required)
    filled = [tab for tab, found in headers.items() if found.places.keys() >= {*required} and tabs[tab][found.number :]]
    if len(filled) > 1:
        raise RejectedError(f"the tabs {_listed(filled)} all have the columns {_listed(required)}. Make them one tab.")
    tab = filled[0] if filled else best
    _check_size(headers[tab], tabs[tab])
    return headers[tab], tabs[tab]


def _check_size(header: _Header, grid: Iterable[list[str]]) -> None:
    """A pass of its own, which keeps nothing, so that a refusal costs little time and memory."""
    cells, width = 0, len(header.cells)
    for number, row in enumerate(grid, 1):
        cells += max(len(row), width)
        if number > MAX_ROWS:
            raise RejectedError(f"it is over the limit of {MAX_ROWS:,} rows.")
        if cells > grids.MAX_CELLS:
            raise RejectedError(f"row {number} takes it over the limit of {grids.MAX_CELLS:,} cells.")


def _column_key(cell: str) -> str:
    key = bare(cell).removesuffix("s")
    return _SPELLINGS.get(key, key)


def _best_header(grid: Iterable[list[str]], wanted: Sequence[str]) -> _Header:
    """The row near the top that names the most columns. What stands above it is a title."""
    columns = {_column_key(column): column for column in wanted}
    best, best_rank = _Header(0, [], {}), (-1, 0)
    for number, row in enumerate(islice(grid, HEADER_WITHIN), 1):
        places: dict[str, list[int]] = {}
        for place, cell in enumerate(row):
            if column := columns.get(_column_key(cell)):
                places.setdefault(column, []).append(place)
        # A title "Concepts" gives way to a header "concept" right below it.
        exact = sum(bare(row[found[0]]) == bare(column) for column, found in places.items())
        rank = (len(places), exact if best.number >= number - 2 else 0)
        if any(row) and rank > best_rank:
            best, best_rank = _Header(number, row, places), (len(places), exact)
    return best


def _require(header: _Header, required: Sequence[str]) -> None:
    if not header.cells:
        raise RejectedError(f"it is empty. It needs a header row with {_listed(required)}.")
    if missing := [column for column in required if column not in header.places]:
        found = _listed([cell[:40] for cell in header.cells[:12] if cell])
        raise RejectedError(f"row {header.number}: the header lacks {_listed(missing)}. It has {found}.")


def _check_header(header: _Header, optional: Sequence[str]) -> None:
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


def _read_body(header: _Header, grid: Iterable[list[str]]) -> Sheet:
    places = {column: found[0] for column, found in header.places.items()}
    width = len(header.cells)
    spare = {place: cell or f"column {place + 1}" for place, cell in enumerate(header.cells)}
    spare = {place: title for place, title in spare.items() if place not in places.values()}
    sheet = Sheet([], {title: set() for title in spare.values()})
    for number, row in enumerate(islice(grid, header.number, None), header.number + 1):
        if not row:
            continue
        if any(cell.strip() for cell in row[width:]):
            raise RejectedError(
                f"row {number}: it has more cells than the header has columns. Put quotes round a cell that holds the "
                "separator."
            )
        if width > 1 and row == header.cells:  # two exports pasted together
            continue
        if row == ["```"]:  # the end of a table pasted from Markdown
            continue
        row = row + [""] * (width - len(row))
        cells = {column: _clean(row[place], column, number) for column, place in places.items()}
        if any(cells.values()):
            sheet.rows.append((number, cells))
            for place, title in spare.items():
                if len(sheet.others[title]) < 20:
                    sheet.others[title].add(row[place].strip())
    return sheet


def _clean(cell: str, column: str, number: int) -> str:
    if isinstance(cell, grids.BadCell):
        raise RejectedError(f"row {number}: {column} holds the formula error {cell}.")
    cell = formulas.unguard(cell.replace("\x00", ""))
    return cell.strip() if cell.isascii() else _PADDING.sub("", unicodedata.normalize("NFC", cell))


def _listed(names: Sequence[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)
