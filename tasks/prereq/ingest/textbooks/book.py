"""A book's lines, cleaned and in reading order."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

from prereq.core.errors import RejectedError
from prereq.core.settings.parser_options import Options
from prereq.ingest.textbooks.columns import reading_order
from prereq.ingest.textbooks.contents import without_contents
from prereq.ingest.textbooks.document import read_pages
from prereq.ingest.textbooks.furniture import without_furniture
from prereq.ingest.textbooks.lines import DROP_CAP, Line, Style, body_style
from prereq.ingest.textbooks.page_numbers import find_page_numbers
from prereq.ingest.textbooks.prose import Prose

_ANONYMOUS = re.compile(r"(F|T|TT[A-F]*|MSTT|R|C)\d\w*")


@dataclass(frozen=True)
class Book:
    lines: list[Line]
    listed: set[str]  # the titles in its printed table of contents
    prose: Prose
    leading: float  # the usual distance from one line of the body to the next
    printed_pages: dict[int, str] = field(default_factory=dict)


def read_book(pdf: Path, options: Options) -> Book:
    pages = read_pages(pdf, options)
    book = clean_book(pages)
    if book.listed and not book.lines:
        raise RejectedError(f"{pdf.name} holds only a table of contents.")
    # A scan may still have a typed cover, or a stamp on each page.
    if len({line.page for line in book.lines}) < 0.1 * len(pages):
        raise RejectedError(f"{pdf.name} has no text layer, so it is probably a scan. Run OCR on it first.")
    return book


def clean_book(pages: list[list[Line]]) -> Book:
    lines = [line for page in pages for line in page]
    if not lines:
        return Book([], set(), Prose([]), 1)
    body, prose = body_style(lines), Prose(lines)
    _guess_bold(lines, body)
    printed_pages = find_page_numbers(pages)
    pages = [_join_rows(reading_order(_join_drop_caps(page))) for page in without_furniture(pages, body)]
    prose.mend([line for page in pages for line in page])
    pages, listed = without_contents([[line for line in page if line.text] for page in pages], body)
    lines = [part for page in pages for line in page for part in _split_lead(line, body)]
    drops = sorted(b.y - a.y for a, b in pairwise(lines) if a.style == b.style == body and b.y > a.y + 0.8 * body.size)
    return Book(lines, listed, prose, drops[len(drops) // 3] if drops else 1.2 * body.size, printed_pages)


def _guess_bold(lines: list[Line], body: Style) -> None:
    """Print drivers name fonts "F1", "F2" and so on, which hides their weight. Take any but the body's for bold."""
    if not _ANONYMOUS.fullmatch(body.font) or sum(line.style.font == body.font for line in lines) < 0.5 * len(lines):
        return
    for line in lines:
        styles = (line.style, line.first, line.last)
        line.style, line.first, line.last = (s if s.font == body.font else s._replace(bold=True) for s in styles)


def _split_lead(line: Line, body: Style) -> tuple[Line, ...]:
    """Give a run-in heading a line of its own."""
    lead, rest = line.text[: line.lead], line.text[line.lead :].strip()
    if not lead or not rest or line.last.bold or line.last.size > 1.05 * body.size or lead[-1] not in ".:":
        return (line,)
    x = line.left + (line.right - line.left) * len(lead) / len(line.text)
    return (
        Line(lead, line.page, line.left, x, line.y, line.first, line.first, line.first, line.lead),
        Line(rest, line.page, x, line.right, line.y, line.last, line.last, line.last, spans=line.spans[1:]),
    )


def _join_drop_caps(lines: list[Line]) -> list[Line]:
    """Put a large capital that stands alone at the start of the topmost line beside it."""
    for capital in [line for line in lines if len(line.text) == 1 and line.text.isupper()][:20]:
        size = capital.style.size
        beside = [
            line
            for line in lines
            if size > 1.8 * line.style.size
            and -0.8 * size < line.y - capital.y < 0.1 * size
            and -0.2 * size < line.left - capital.right < 0.5 * size
            and len(line.text) > 10
        ]
        if beside:
            top = min(beside, key=lambda line: line.y)
            whole = replace(top, text=capital.text + DROP_CAP + top.text)
            lines = [whole if line is top else line for line in lines if line is not capital]
    return lines


def _join_rows(lines: list[Line]) -> list[Line]:
    """Join the pieces of a row: a number and its title, an entry and its page, the text around a superscript."""
    rows: list[Line] = []
    for line in lines:
        # The page number of an entry may be drawn after the lines below it.
        for index in range(len(rows) - 1, max(-1, len(rows) - (5 if line.text.isdecimal() else 2)), -1):
            last = rows[index]
            if abs(line.y - last.y) < 0.5 * last.style.size and line.left > last.right - 0.5 * last.style.size:
                small, large = sorted([last.style.size, line.style.size])
                if line.left - last.right > 25 and large > 1.3 * small and not line.text.isdecimal():
                    continue  # a label in a figure, level with a heading
                gap = " " if line.left - last.right > 0.2 * last.style.size else ""
                longer = line if len(line.text) > len(last.text) else last
                last.spans = last.all_spans + line.all_spans
                last.text, last.right, last.last = last.text + gap + line.text, line.right, line.last
                last.y, last.style = longer.y, longer.style
                break
        else:
            rows.append(line)
    return rows
