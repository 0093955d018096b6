"""The process that reads one workbook. A cell repeated in a few bytes can fill the memory, and calamine then aborts."""

import datetime
import io
import os
import pickle
import sys
import zipfile

import python_calamine as calamine

from prereq.core.confinement import confine
from prereq.core.errors import RejectedError
from prereq.ingest.sheets.grids import MAX_CELLS, BadCell, Tabs

MAX_UNPACKED_BYTES = 512 * 2**20


def _answer(data: bytes) -> Tabs | RejectedError:
    try:
        return _read(data)
    except RejectedError as error:
        return error
    except calamine.PasswordError:
        return RejectedError("the workbook has a password. Save it without one.")
    except (KeyboardInterrupt, MemoryError):
        raise
    except BaseException as error:  # a panic in calamine is no `Exception`
        return RejectedError(f"the workbook cannot be read: {error}. It is damaged, or far over the limit on cells.")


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
        _fill_down(tabs[tab.name], merged)
    return tabs


def _fill_down(rows: list[list[str]], merged: list[tuple[tuple[int, int], tuple[int, int]]]) -> None:
    """A cell merged over several rows holds its value in the first only, and means it for all."""
    for (top, column), (bottom, _) in merged:
        for row in rows[top + 1 : bottom + 1]:
            if column < len(row) and rows[top]:
                row[column] = rows[top][column]


def _text(cell: object) -> str:
    """A cell as the spreadsheet shows it: 1984 and not 1984.0."""
    if isinstance(cell, calamine.CellError):
        return BadCell(cell.value)
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime.datetime):
        return str(cell).removesuffix(" 00:00:00")
    return str(cell)


if __name__ == "__main__":
    confine(int(sys.argv[1]))
    try:
        pickle.dump(_answer(sys.stdin.buffer.read()), sys.stdout.buffer)
    except MemoryError:
        os.abort()  # as calamine does
