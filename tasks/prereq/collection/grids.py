"""Turns a text file or a workbook into rows of text. It knows nothing of columns."""

import csv
import datetime
import io
import zipfile
from collections.abc import Iterator
from pathlib import Path

from prereq import encoding
from prereq.errors import RejectedError

MAX_BYTES = 256 * 2**20
MAX_UNPACKED_BYTES = 512 * 2**20
MAX_CELLS = 30_000_000

Grid = Iterator[list[str]]

# What Excel and Notepad write.
_CODE_PAGES = ("cp1250", "cp1251", "cp1252", "cp1253", "cp1255", "cp1256", "cp932", "cp949", "gb18030")


class BadCell(str):
    """A formula's error, such as #N/A. It matters only in a column that is read."""


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise RejectedError(f"it cannot be read: {error.strerror}.") from error
    if len(data) > MAX_BYTES:
        raise RejectedError(f"it is over the limit of {MAX_BYTES // 2**20} MB for a sheet.")
    return data


def is_workbook(data: bytes) -> bool:
    """By content, as files get renamed: .xlsx and .ods are zip archives, and .xls is an OLE container."""
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def decode(data: bytes) -> str:
    try:
        return encoding.decode(data, _CODE_PAGES)
    except UnicodeError as error:
        raise RejectedError("it is neither text nor a workbook. Save it as CSV UTF-8 or as .xlsx.") from error


def text_grid(text: str, delimiter: str, *, strict: bool) -> Grid:
    """Rows as a spreadsheet would number them. `strict` refuses a stray quote, which would swallow rows."""
    csv.field_size_limit(MAX_BYTES)
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=strict)
    done = 0
    try:
        for row in reader:
            yield row
            done += 1
    except csv.Error as error:
        raise RejectedError(
            f"row {done + 1}: a quote is not closed, or text follows it ({error}). "
            'Put the whole cell in quotes, and write a quote inside it as "".'
        ) from error


def workbook_grids(data: bytes) -> dict[str, list[list[str]]]:
    """The rows of each visible tab."""
    import python_calamine as calamine

    try:
        if data.startswith(b"PK"):
            _check_unpacked_size(data)
        book = calamine.load_workbook(io.BytesIO(data))
        grids, cells = {}, 0
        for tab in book.sheets_metadata:
            if tab.typ == calamine.SheetTypeEnum.WorkSheet and tab.visible == calamine.SheetVisibleEnum.Visible:
                try:
                    sheet = book.get_sheet_by_name(tab.name, load_merged_cells=True)
                    merged = sheet.merged_cell_ranges
                except calamine.MergedCellsNotSupported:
                    sheet, merged = book.get_sheet_by_name(tab.name, load_merged_cells=False), []
                cells += (sheet.total_height + 1) * (sheet.total_width + 1)
                if cells > MAX_CELLS:
                    raise RejectedError(f'the tab "{tab.name}" takes it over the limit of {MAX_CELLS:,} cells.')
                grids[tab.name] = [
                    [BadCell(cell.value) if isinstance(cell, calamine.CellError) else _text(cell) for cell in row]
                    for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)
                ]
                _fill_down(grids[tab.name], merged)
    except calamine.PasswordError as error:
        raise RejectedError("the workbook has a password. Save it without one.") from error
    except (calamine.CalamineError, zipfile.BadZipFile, OSError, NotImplementedError, ValueError) as error:
        raise RejectedError(f"the workbook cannot be read: {error}.") from error
    return grids


def _check_unpacked_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise RejectedError(f"it unpacks to over the limit of {MAX_UNPACKED_BYTES // 2**20} MB for a workbook.")


def _fill_down(rows: list[list[str]], merged: list[tuple[tuple[int, int], tuple[int, int]]]) -> None:
    """A cell merged over several rows holds its value in the first only, and means it for all."""
    for (top, column), (bottom, _) in merged:
        for row in rows[top + 1 : bottom + 1]:
            if column < len(row):
                row[column] = rows[top][column]


def _text(cell: object) -> str:
    """A cell as the spreadsheet shows it: 1984 and not 1984.0."""
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime.datetime):
        return str(cell).removesuffix(" 00:00:00")
    return str(cell)
