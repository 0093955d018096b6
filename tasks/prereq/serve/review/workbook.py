"""The spreadsheet that reviewers fill in. `prereq.ingest.collection` reads it back."""

import math
import re
from collections.abc import Sequence
from pathlib import Path

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.worksheet.datavalidation import DataValidation

from prereq.serve.live import Row

_WIDTHS = {
    "level": 10,
    "prerequisite": 28,
    "dependent": 28,
    "verdict": 10,
    "reviewer": 14,
    "date": 12,
    "note": 24,
    "evidence": 70,
    "probability": 12,
    "about the first": 45,
    "about the second": 45,
}
_ANSWERS = ("verdict", "reviewer", "date", "note")
_QUESTION = "Must the prerequisite be learned before the dependent, directly or not? Leave it blank if unsure."
# XML cannot hold control characters, so xlsx spells them _xHHHH_, and text that looks like that needs the same.
_NEEDS_ESCAPE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write_workbook(questions: Sequence[Row], reviewer: str | None, out: Path) -> None:
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "review"
    sheet.freeze_panes = "D2"
    for column, (name, width) in enumerate(_WIDTHS.items(), 1):
        cell = sheet.cell(1, column, name)
        cell.font, cell.fill = Font(bold=True, color="FFFFFF"), PatternFill("solid", fgColor="3549C9")
        sheet.column_dimensions[cell.column_letter].width = width

    for number, question in enumerate(questions, 2):
        values = _cells(question) | {"reviewer": reviewer}
        for column, name in enumerate(_WIDTHS, 1):
            cell = sheet.cell(number, column)
            if isinstance(value := values.get(name), str):
                cell.value = _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", value)
                # Text even if it starts with =, and even after the cell is edited.
                cell.data_type, cell.quotePrefix = "s", True
            else:
                cell.value = value
            cell.alignment = Alignment(vertical="top", wrap_text=True)
            if name in _ANSWERS:
                cell.fill = PatternFill("solid", fgColor="FFF9E5")
            if name == "date":
                cell.number_format = "yyyy-mm-dd"
        sheet.row_dimensions[number].height = 15 * min(12, max(_lines(values, name) for name in _WIDTHS)) + 4

    choices = DataValidation(
        type="list", formula1='"yes,no"', allow_blank=True, showErrorMessage=True, showInputMessage=True
    )
    choices.prompt = _QUESTION
    choices.add(f"D2:D{max(2, sheet.max_row)}")
    sheet.add_data_validation(choices)
    book.save(out)


def _cells(question: Row) -> Row:
    def about(end: str) -> str | None:
        title = question[f"{end}_title"]
        return "\n".join(filter(None, [title != question[end] and title, question[f"{end}_summary"]])) or None

    return question | {
        "probability": round(question["score"], 2),
        "about the first": about("prerequisite"),
        "about the second": about("dependent"),
    }


def _lines(values: Row, name: str) -> int:
    """Spreadsheets do not all fit a row to its wrapped text on opening."""
    return sum(math.ceil(len(line) / _WIDTHS[name]) for line in str(values.get(name) or " ").split("\n"))
