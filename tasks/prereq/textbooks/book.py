"""A book's lines, cleaned and in reading order."""

from dataclasses import dataclass, replace
from pathlib import Path

from prereq.errors import RejectedError
from prereq.textbooks.columns import reading_order
from prereq.textbooks.contents import without_contents
from prereq.textbooks.document import read_pages
from prereq.textbooks.furniture import without_furniture
from prereq.textbooks.lines import DROP_CAP, Line, body_style
from prereq.textbooks.prose import Prose
from prereq.textbooks.records import Options


@dataclass(frozen=True)
class Book:
    lines: list[Line]
    listed: set[str]  # the titles in its printed table of contents
    prose: Prose


def read_book(pdf: Path, options: Options) -> Book:
    pages = read_pages(pdf, options)
    book = clean_book(pages)
    # A scan may still have a typed cover, or a stamp on each page.
    if len({line.page for line in book.lines}) < 0.1 * len(pages):
        raise RejectedError(f"{pdf.name} has no text layer, so it is probably a scan. Run OCR on it first.")
    return book


def clean_book(pages: list[list[Line]]) -> Book:
    lines = [line for page in pages for line in page]
    if not lines:
        return Book([], set(), Prose([]))
    body, prose = body_style(lines), Prose(lines)
    pages = [_join_rows(reading_order(_join_drop_caps(page))) for page in without_furniture(pages, body)]
    prose.mend([line for page in pages for line in page])
    pages, listed = without_contents([[line for line in page if line.text] for page in pages], body)
    return Book([line for page in pages for line in page], listed, prose)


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
        last = rows[-1] if rows else None
        if last and abs(line.y - last.y) < 0.5 * last.style.size and line.left > last.right - 0.5 * last.style.size:
            gap = " " if line.left - last.right > 0.2 * last.style.size else ""
            longer = max(last, line, key=lambda piece: len(piece.text))
            text = last.text + gap + line.text
            rows[-1] = Line(text, line.page, last.left, line.right, longer.y, longer.style, last.first, line.last)
        else:
            rows.append(line)
    return rows
