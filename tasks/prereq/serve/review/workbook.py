"""The spreadsheet that reviewers fill in. `prereq.corrections.reviews` reads it back."""

import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from prereq.serve.live import Row
from prereq.serve.review.records import Candidate, Question

# Each tab's columns and their widths. Those of width 0 are hidden.
_SIGNED = {"reviewer": 14, "date": 12, "note": 24}
_PAIRS = {
    **{"level": 10, "prerequisite": 28, "dependent": 28, "verdict": 10, **_SIGNED, "also needs": 24},
    **{"evidence": 70, "probability": 12, "about the first": 45, "about the second": 45},
    **{"prerequisite_id": 0, "dependent_id": 0},
}
_CONCEPTS = {"level": 10, "item": 28, "action": 10, "to": 28, **_SIGNED, "evidence": 50, "about": 70, "item_id": 0}
_ANSWERS = ("verdict", "also needs", "action", "to", *_SIGNED)
_CHOICES = {
    "verdict": (
        "yes,no",
        "Must the prerequisite be learned before the dependent, directly or not? Leave it blank if unsure.",
    ),
    "action": (
        "keep,drop,assume,rename,merge",
        "Is this a concept that a student learns here? Assume one that they already know. "
        "To rename or merge it, put the other name in the next column.",
    ),
}
# XML cannot hold control characters, so xlsx spells them _xHHHH_, and text that looks like that needs the same.
_NEEDS_ESCAPE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write_workbook(questions: Sequence[Question], reviewer: str | None, out: Path) -> None:
    """The tab "review" has the pairs, and the tab "concepts" the doubtful concepts, if there are any."""
    book = Workbook()
    book.worksheets[0].title = "review"
    signed = {"reviewer": reviewer}
    _fill(book["review"], _PAIRS, [row | signed for question in questions for row in _pair_rows(question)])
    if doubts := [_concept_row(question) | signed for question in questions if question.kind == "concept"]:
        _fill(book.create_sheet("concepts"), _CONCEPTS, doubts)
    book.save(out)


def _pair_rows(question: Question) -> Iterator[Row]:
    for number, candidate in enumerate(question.candidates):
        yield {
            "level": question.level,
            "prerequisite": candidate.item,
            "dependent": question.item,
            "evidence": "\n".join(candidate.reasons) or None,
            "probability": round(candidate.probability, 2),
            "about the first": _about(candidate),
            "about the second": None if number else _about(question, question.place),
            "prerequisite_id": candidate.id,
            "dependent_id": question.id,
            "starts_group": number == 0,
        }


def _concept_row(question: Question) -> Row:
    about = {"evidence": "\n".join(question.reasons), "about": _about(question, question.place)}
    return {"level": question.level, "item": question.item, "item_id": question.id} | about


def _about(item: Question | Candidate, place: str | None = None) -> str | None:
    return "\n".join(filter(None, [item.title if item.title != item.item else None, item.summary, place])) or None


def _fill(sheet: Worksheet, widths: dict[str, int], rows: list[Row]) -> None:
    sheet.freeze_panes = "D2"
    for column, (name, width) in enumerate(widths.items(), 1):
        cell = sheet.cell(1, column, name)
        cell.font, cell.fill = Font(bold=True, color="FFFFFF"), PatternFill("solid", fgColor="3549C9")
        dimension = sheet.column_dimensions[cell.column_letter]
        dimension.width, dimension.hidden = width or 38, not width
        if name in _CHOICES:
            words, prompt = _CHOICES[name]
            choices = DataValidation(
                "list", f'"{words}"', allow_blank=True, showErrorMessage=True, showInputMessage=True
            )
            choices.prompt = prompt
            choices.add(f"{cell.column_letter}2:{cell.column_letter}{max(2, len(rows) + 1)}")
            sheet.add_data_validation(choices)

    for number, row in enumerate(rows, 2):
        for column, name in enumerate(widths, 1):
            cell = sheet.cell(number, column)
            if isinstance(value := row.get(name), str):
                cell.value = _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", value)
                # Text even if it starts with =, and even after the cell is edited.
                cell.data_type, cell.quotePrefix = "s", True
            else:
                cell.value = value
            cell.alignment = Alignment(vertical="top", wrap_text=True)
            if row.get("starts_group"):
                cell.border = Border(top=Side("medium"))
            if name in _ANSWERS:
                cell.fill = PatternFill("solid", fgColor="FFF9E5")
            if name == "date":
                cell.number_format = "yyyy-mm-dd"
        lines = max(_lines(row.get(name), width) for name, width in widths.items() if width)
        sheet.row_dimensions[number].height = 15 * min(12, lines) + 4


def _lines(value: object, width: int) -> int:
    """Spreadsheets do not all fit a row to its wrapped text on opening."""
    return sum(math.ceil(len(line) / width) for line in str(value or " ").split("\n"))
