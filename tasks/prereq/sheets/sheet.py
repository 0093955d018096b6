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
from prereq.sheets import grids, headers, markup
from prereq.sheets.cells import BadCell, Number
from prereq.sheets.headers import Header

MAX_ROWS = 2_000_000

Cells = dict[str, str]
Layout = tuple[Sequence[str], Sequence[str]]  # the required columns, and the optional ones
Table = tuple[Header, Iterable[list[str]]]

# The first occurs in no file. It reads a sheet of one column, where a comma belongs to the name.
_DELIMITERS = "\x1f,;\t|"
_PROSE = {"description", "text", "title"}  # the columns that may hold HTML
_AS_TEXT = re.compile(r'="([^"]*)"')  # how exports stop a spreadsheet from making 7 of 007
_PADDING = re.compile(r"^[\s\u200b\ufeff]+|(?<![\s\u200b\ufeff])[\s\u200b\ufeff]+$")


@dataclass(frozen=True)
class Sheet:
    rows: list[tuple[int, Cells]]  # with a cell for each wanted column that the sheet has
    others: dict[str, set[str]]  # the first few distinct values in each other column


def read_sheet(path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> list[tuple[int, Cells]]:
    """Each row's number and cells. A blank cell is "", and an optional column that is absent has no key."""
    return open_sheet(path, str(path), required, optional).rows


def open_sheet(path: Path, name: str, required: Sequence[str], optional: Sequence[str] = ()) -> Sheet:
    """As `read_sheet`, with messages that call the file `name`."""
    [sheet] = open_sheets(path, name, (required, optional))
    assert sheet
    return sheet


def open_sheets(path: Path, name: str, *layouts: Layout) -> list[Sheet | None]:
    """A sheet for each layout that the file has, and at least one. A tab or text file takes the first that fits."""
    try:
        data = grids.read_bytes(path)
        if grids.is_workbook(data):
            tables = _in_workbook(grids.workbook_grids(data, name), layouts)
        else:
            tables = _in_text(data, layouts)
        _require_one([header for header, _ in tables], layouts)
        return [
            _read_body(header, grid, optional) if header.has(required) else None
            for (header, grid), (required, optional) in zip(tables, layouts, strict=True)
        ]
    except RejectedError as error:
        raise RejectedError(f"{name}: {error}") from error
    except UnicodeError as error:
        raise RejectedError(f"{name}: it is neither text nor a workbook. Save it as CSV UTF-8 or as .xlsx.") from error


def _require_one(found: list[Header], layouts: Sequence[Layout]) -> None:
    pairs = [(header, required) for header, (required, _) in zip(found, layouts, strict=True)]
    headers.require(*max(pairs, key=lambda pair: (pair[0].has(pair[1]), len(pair[0].places))))


def _in_text(data: bytes, layouts: Sequence[Layout]) -> list[Table]:
    """The delimiter is the one that makes the best header."""
    text = encoding.open_text(data)
    start = io.StringIO(text.read(100_000))
    tables: list[Table] = []
    for required, optional in layouts:
        wanted = [*required, *optional]
        found = {mark: headers.find(grids.text_grid(start, mark, strict=False), wanted) for mark in _DELIMITERS}
        delimiter, header = max(found.items(), key=lambda item: item[1].fit)
        if header.has(required):
            literal = (
                delimiter in "\x1f\t" and b'"' in data and grids.has_literal_quotes(text, delimiter, header.number)
            )
            _check_size(header, grids.text_grid(text, delimiter, literal=literal))
            tables.append((header, grids.text_grid(text, delimiter, literal=literal)))
            break
        tables.append((header, []))
    return tables + [(Header(0, [], {}), [])] * (len(layouts) - len(tables))


def _in_workbook(tabs: grids.Tabs, layouts: Sequence[Layout]) -> list[Table]:
    """The tab is the one with the header, so notes may sit on other tabs."""
    tables: list[Table] = []
    for required, optional in layouts:
        tabs = tabs or {"": []}
        found = {tab: headers.find(rows, [*required, *optional]) for tab, rows in tabs.items()}
        fitting = [tab for tab in tabs if found[tab].has(required)]
        filled = [tab for tab in fitting if tabs[tab][found[tab].number :]]
        if len(filled) > 1:
            names, columns = headers.listed(filled), headers.listed(required)
            raise RejectedError(f"the tabs {names} all have the columns {columns}. Make them one tab.")
        _, best = max(((len(found[tab].places), tab) for tab in filled or fitting or tabs), key=lambda pair: pair[0])
        _check_size(found[best], tabs[best])
        tables.append((found[best], tabs[best]))
        tabs = {tab: rows for tab, rows in tabs.items() if tab not in fitting}
    return tables


def _check_size(header: Header, grid: Iterable[list[str]]) -> None:
    """A pass of its own, which keeps nothing, so that a refusal costs little time and memory."""
    cells, width = 0, len(header.cells)
    for number, row in enumerate(grid, 1):
        cells += max(len(row), width)
        if number > MAX_ROWS:
            raise RejectedError(f"it is over the limit of {MAX_ROWS:,} rows.")
        if cells > grids.MAX_CELLS:
            raise RejectedError(f"row {number} takes it over the limit of {grids.MAX_CELLS:,} cells.")


def _read_body(header: Header, grid: Iterable[list[str]], optional: Sequence[str]) -> Sheet:
    headers.check(header, optional)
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
        if width > 1 and number == header.number + 1 and _is_part_of(header, row):
            continue
        cells = {column: _clean(row[place], column, number) for column, place in places.items()}
        if any(cells.values()):
            sheet.rows.append((number, cells))
            for place, title in spare.items():
                if len(sheet.others[title]) < 20:
                    sheet.others[title].add(row[place].strip())
    return sheet


def _is_part_of(header: Header, row: list[str]) -> bool:
    """Whether the row under the header is a rule of dashes, or the lower half of merged header cells."""
    filled = [cell for cell in row if cell.strip()]
    is_rule = len(filled) > 1 and not "".join(filled).strip("-: ")
    return is_rule or all(row[place] == header.cells[place] for [place] in header.places.values())


def _clean(cell: str, column: str, number: int) -> str:
    if isinstance(cell, BadCell):
        raise RejectedError(f"row {number}: {column} holds the formula error {cell}.")
    if isinstance(cell, Number):
        return cell
    if cell.startswith("=") and (found := _AS_TEXT.fullmatch(cell)):
        cell = found[1]
    cell = formulas.unguard(cell.replace("\x00", ""))
    if column in _PROSE:
        cell = markup.plain_text(cell)
    return cell.strip() if cell.isascii() else _PADDING.sub("", unicodedata.normalize("NFC", cell.replace("\xa0", " ")))
