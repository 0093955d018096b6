"""Turn one page's characters into styled lines."""

import re
from typing import Any

import pypdfium2.raw as pdfium

from prereq.ingest.textbooks.glyphs import SUSPECT, is_tidy, name_glyph, tidy
from prereq.ingest.textbooks.lines import Line, Style
from prereq.ingest.textbooks.overprint import printed_once, without_copies
from prereq.ingest.textbooks.rows import Row, read_rows
from prereq.ingest.textbooks.textpage import TextPage

_WORD_CHARACTER = re.compile(r"\w")
_LAST_WORD_CHARACTER = re.compile(r"(?s:.*)(\w)")
_LEAD = re.compile(r"([\d. ]{0,9}[^.:]{3,70}?(\w) ?[.:]) \W?\w")


def read_page(document: Any, index: int) -> list[Line] | None:
    """None if the page cannot be loaded."""
    page = pdfium.FPDF_LoadPage(document, index)
    if not page:
        return None
    handle = pdfium.FPDFText_LoadPage(page)
    try:
        return _read_lines(TextPage(handle), index + 1) if handle else None
    finally:
        pdfium.FPDFText_ClosePage(handle)
        pdfium.FPDF_ClosePage(page)


def _read_lines(page: TextPage, number: int) -> list[Line]:
    lines: list[Line] = []
    for row in read_rows(page):
        line = (lines and _continuation(page, row, lines[-1])) or _styled(page, row, number)
        if line and _clean(page, row, line):
            lines.append(line)
    return without_copies(lines)


def _continuation(page: TextPage, row: Row, above: Line) -> Line | None:
    """Most lines only go on with a paragraph, and asking PDFium for their styles would take most of the time."""
    left, right = row.stretches[0]
    if row.stop - row.start < 45 or len(above.text) < 45 or len(row.stretches) > 1 or abs(left - above.left) > 20:
        return None
    if not page.text[row.start].islower() or not above.first == above.style == above.last:
        return None
    y, style = page.origin(row.start)[1], above.style
    line = Line(page.text[row.start : row.stop], above.page, left, right, y, style, style, style)
    return line if 0 < y - above.y < 1.7 * style.size else None


def _styled(page: TextPage, row: Row, number: int) -> Line | None:
    """Take the styles of the first, last and middle letters. None for a row that is not upright."""
    start, text, lead = row.start, page.text[row.start : row.stop], 0
    opening = _WORD_CHARACTER.search(text)
    place = start + opening.start() if opening else start
    if not (first := page.style(place)):
        return None
    style = last = first
    closing = _LAST_WORD_CHARACTER.match(text) if len(row.boxes) > 1 and len(text) > 3 else None
    if closing and (last := page.style(start + closing.start(1)) or first) != first:
        if first.font == last.font and first.size > last.size and text.isupper():  # small capitals, made by scaling
            last = first
        else:
            middle = _WORD_CHARACTER.search(text, closing.end() // 2) or closing
            style = page.style(start + middle.end() - 1) or first
            style = first if style != last and style.size <= first.size else style
            lead = _lead(page, text, start, first)
    if 3 < len(text) < 70 and first == last and not first.bold and page.is_stroked(place):
        style = first = last = first._replace(bold=True)
    left, right = min(row.stretches)[0], max(row.stretches)[1]
    return Line(text, number, left, right, page.origin(place)[1], style, first, last, lead)


def _lead(page: TextPage, text: str, start: int, first: Style) -> int:
    """Where a bold or italic opening ends, if it ends with a stop."""
    found = _LEAD.match(text) if first.bold or first.italic else None
    is_lead = found and page.style(start + found.start(2)) == first != page.style(start + found.end() - 1)
    return found.end(1) if found and is_lead else 0


def _clean(page: TextPage, row: Row, line: Line) -> bool:
    """Mend the line's text, and say whether any is left."""
    text = line.text
    if row.has_overlap and (once := printed_once(page, row.start, row.stop, line.style.size)):
        if len(once) < 0.7 * len(text):
            line.style = line.first = line.last = line.style._replace(bold=True)
        line.text, line.lead = tidy(once), 0
    elif line.lead or "  " in text or not is_tidy(text):
        line.lead = line.lead and len(_named(page, row, text[: line.lead], line.style))
        line.text = _named(page, row, text, line.style)
    return bool(line.text)


def _named(page: TextPage, row: Row, text: str, style: Style) -> str:
    def name(found: re.Match[str]) -> str:
        return name_glyph(found[0], style.font) if page.is_unmapped(row.start + found.start()) else found[0]

    return tidy(SUSPECT.sub(name, text))
