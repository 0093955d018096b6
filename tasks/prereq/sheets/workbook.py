"""Reads a workbook, in the sandbox: a cell repeated in a few bytes can fill the memory, and calamine then aborts."""

import datetime
import io
import zipfile

import python_calamine as calamine

from prereq.core.errors import RejectedError
from prereq.sheets import displayed
from prereq.sheets.cells import BadCell, plain
from prereq.sheets.grids import MAX_CELLS, Tabs

MAX_UNPACKED_BYTES = 512 * 2**20

_TIMES = (datetime.date, datetime.time, datetime.timedelta)


def read(data: bytes) -> Tabs:
    """The bytes are in memory, so whatever else goes wrong is a fault of the content."""
    try:
        return _read(data)
    except (RejectedError, KeyboardInterrupt, MemoryError, ImportError):
        raise
    except calamine.PasswordError as error:
        raise RejectedError("the workbook has a password. Save it without one.") from error
    except BaseException as error:  # a panic in calamine is no `Exception`
        cause = f"the workbook cannot be read: {error}. It is damaged, or far over the limit on cells."
        raise RejectedError(cause) from error


def _read(data: bytes) -> Tabs:
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise RejectedError(f"it unpacks to over the limit of {MAX_UNPACKED_BYTES >> 20} MiB for a workbook.")
    book = calamine.load_workbook(io.BytesIO(data))
    tabs, cells = {}, 0
    for tab in book.sheets_metadata:
        if tab.typ != calamine.SheetTypeEnum.WorkSheet or tab.visible != calamine.SheetVisibleEnum.Visible:
            continue
        try:
            sheet = book.get_sheet_by_name(tab.name, load_merged_cells=True)
            merged = sheet.merged_cell_ranges
        except calamine.MergedCellsNotSupported:
            sheet, merged = book.get_sheet_by_name(tab.name, load_merged_cells=False), []
        cells += (sheet.total_height + 1) * (sheet.total_width + 1)
        if cells > MAX_CELLS:
            raise RejectedError(f'the tab "{tab.name}" takes it over the limit of {MAX_CELLS:,} cells.')
        rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        # A stray cell far down brings a million blank rows.
        tabs[tab.name] = [list(map(_text, row)) if row.count("") < len(row) else [] for row in rows]
        display = displayed.read(data, tab.name)
        for (row, column), cell in (display.numbers | display.errors).items():
            # A date is a formatted number too, and stays as it is.
            if row < len(rows) and tabs[tab.name][row] and not isinstance(rows[row][column], _TIMES):
                tabs[tab.name][row][column] = cell
        _fill_down(tabs[tab.name], merged + display.merges)
    return tabs


def _fill_down(rows: list[list[str]], merged: list[tuple[tuple[int, int], tuple[int, int]]]) -> None:
    """A cell merged over several rows holds its value in the first only, and means it for all."""
    for (top, column), (bottom, _) in merged:
        for row in rows[top + 1 : bottom + 1]:
            if column < len(row) and rows[top]:
                row[column] = rows[top][column]


def _text(cell: object) -> str:
    if isinstance(cell, calamine.CellError):
        return BadCell(cell.value)
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return plain(cell)
    if isinstance(cell, datetime.datetime):
        return str(cell).removesuffix(" 00:00:00")
    if isinstance(cell, datetime.time):  # as Excel shows it, since the ratio 1:20 is stored as a time too
        return f"{cell.hour}:{cell:%M:%S}".removesuffix(":00")
    return str(cell)
