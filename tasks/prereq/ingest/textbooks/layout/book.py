"""A book's lines, cleaned and in reading order."""

import re
import string
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from prereq.core.settings.parser_options import Options
from prereq.ingest.textbooks.layout.columns import reading_order
from prereq.ingest.textbooks.layout.contents import without_contents
from prereq.ingest.textbooks.layout.furniture import without_furniture
from prereq.ingest.textbooks.layout.joins import join_drop_caps, join_formulas, join_rows, join_touching
from prereq.ingest.textbooks.layout.line_numbers import without_line_numbers
from prereq.ingest.textbooks.layout.page_numbers import find_page_numbers
from prereq.ingest.textbooks.layout.slides import join_slides, slide_titles, without_template
from prereq.ingest.textbooks.layout.stamps import without_stamps
from prereq.ingest.textbooks.lines import Heading, Line, Page, Style, body_style
from prereq.ingest.textbooks.pdf.document import read_pages
from prereq.ingest.textbooks.prose import Prose
from prereq.ingest.textbooks.titles import kind_of_title

_ANONYMOUS = re.compile(r"(F|T|TT[A-F]*|MSTT|R|C)\d\w*")


@dataclass(frozen=True)
class Book:
    lines: list[Line]
    listed: set[str]  # the titles in its printed table of contents
    prose: Prose
    leading: float  # the usual distance from one line of the body to the next
    printed_pages: dict[int, str] = field(default_factory=dict)
    slides: list[Heading] = field(default_factory=list)  # their titles, if the book is a deck


def read_book(pdf: Path, options: Options) -> Book:
    """From the text layer alone."""
    return clean_book(read_pages(pdf, options))


def clean_book(pages: list[Page]) -> Book:
    pages = [page._replace(lines=without_line_numbers(page.lines)) for page in pages]
    lines = [line for page in pages for line in page.lines]
    if not lines:
        return Book([], set(), Prose([]), 1)
    body, prose = body_style(lines), Prose(lines)
    _guess_bold(lines, body)
    _restore_bullets(lines)
    pages = without_stamps(pages, body)
    drawn, titles = [page.lines for page in pages], slide_titles(pages, body)
    printed_pages, numbers = find_page_numbers(pages)
    drawn = without_template(pages, titles, body) if titles else without_furniture(drawn, body)
    unwanted = {id(line) for line in numbers if line.style.size < 1.3 * body.size}
    ordered = [
        _in_order([line for line in page if id(line) not in unwanted and not line.is_stamp], body) for page in drawn
    ]
    prose.mend([line for page in (*ordered, *titles) for line in page])
    ordered = [[line for line in page if line.text] for page in ordered]
    if titles:
        lines, slides = join_slides(titles, ordered, prose)
        return Book(lines, set(), prose, 1.2 * body.size, printed_pages, slides)
    ordered, listed = without_contents(ordered, body)
    _restore_titles([line for page in ordered for line in page], body)
    lines = [part for page in ordered for line in page for part in _split_lead(line, body)]
    drops = sorted(b.y - a.y for a, b in pairwise(lines) if a.style == b.style == body and b.y > a.y + 0.8 * body.size)
    return Book(lines, listed, prose, drops[len(drops) // 3] if drops else 1.2 * body.size, printed_pages)


def _in_order(lines: list[Line], body: Style) -> list[Line]:
    return join_formulas(join_rows(reading_order(join_touching(join_drop_caps(lines)), body.size)))


def _restore_bullets(lines: list[Line]) -> None:
    """A font that only ever draws one letter, at the start of lines, is one of ornaments."""
    marked = [line for line in lines if line.spans and line.text[1:2] == " " and line.text[0].isalpha()]
    counts = Counter((line.spans[0].style.font, line.text[0]) for line in marked if len(line.spans[0].text) <= 2)
    for (font, letter), count in counts.items():
        uses = (span.text.strip() for line in lines for span in line.all_spans if span.style.font == font)
        if count >= 3 and all(text == letter for text in uses):
            for line in marked:
                if line.spans[0].style.font == font:
                    line.text, line.spans, line.first = "•" + line.text[1:], line.spans[1:], line.spans[1].style


def _restore_titles(lines: list[Line], body: Style) -> None:
    """A title's first letter may be a picture, which leaves "uestions", or its letters may stand far apart."""
    for line in lines:
        if line.style.size > 1.15 * body.size and len(line.text) < 40:
            if line.text.isalpha() and line.text.islower():
                whole = (capital + line.text for capital in string.ascii_uppercase)
                line.text = next(filter(kind_of_title, whole), line.text)
            elif line.text.count(" ") > 2 and kind_of_title(closed := line.text.replace(" ", "")):
                line.text, line.cells = closed, 1


def _guess_bold(lines: list[Line], body: Style) -> None:
    """Print drivers name fonts "F1", "F2" and so on, which hides their weight. Take any but the body's for bold."""
    if not _ANONYMOUS.fullmatch(body.font) or sum(line.style.font == body.font for line in lines) < 0.5 * len(lines):
        return
    if any(line.style.bold for line in lines):  # the shapes of the letters have told
        return
    for line in lines:
        styles = (line.style, line.first, line.last)
        line.style, line.first, line.last = (s if s.font == body.font else s._replace(bold=True) for s in styles)


def _split_lead(line: Line, body: Style) -> tuple[Line, ...]:
    """Give a run-in heading a line of its own."""
    lead, rest = line.text[: line.lead], line.text[line.lead :].strip()
    if not lead or not rest or line.last.bold or line.last.size > 1.05 * body.size or lead[-1] not in ".:":
        return (line,)
    if lead[0].islower() and lead[-1] == ".":  # a sentence that ends in a bold term
        return (line,)
    x = line.left + (line.right - line.left) * len(lead) / len(line.text)
    return (
        Line(lead, line.page, line.left, x, line.y, line.first, line.first, line.first, line.lead),
        Line(rest, line.page, x, line.right, line.y, line.last, line.last, line.last, spans=line.spans[1:]),
    )
