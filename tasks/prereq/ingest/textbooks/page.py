"""Turn one page's characters into styled lines."""

import re
from itertools import pairwise
from typing import Any

import pypdfium2.raw as pdfium

from prereq.ingest.textbooks.glyphs import SUSPECT, is_tidy, name_glyph, tidy
from prereq.ingest.textbooks.lines import Line, Span, Style
from prereq.ingest.textbooks.overprint import printed_once, without_copies
from prereq.ingest.textbooks.rows import Row, read_rows
from prereq.ingest.textbooks.textpage import TextPage

_WORD_CHARACTER = re.compile(r"\w")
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
    lines = (_line(page, row, number) for row in read_rows(page))
    return without_copies([line for line in lines if line and line.text])


def _line(page: TextPage, row: Row, number: int) -> Line | None:
    """None for a row that is not upright."""
    if len(row.boxes) > 1:
        changes = page.style_changes(row.start, row.stop)
    else:
        changes = [(row.start, style)] if (style := page.style(row.start)) else []
    if not changes:
        return None
    places = [row.start, *(place for place, _ in changes[1:]), row.stop]
    spans = [
        Span(_text(page, start, stop, style), style)
        for (start, stop), (_, style) in zip(pairwise(places), changes, strict=True)
    ]
    left, right = min(row.stretches)[0], max(row.stretches)[1]
    if len(spans) == 1:
        text, style = spans[0]
        line = Line(_tidied(text), number, left, right, page.origin(changes[0][0])[1], style, style, style)
    else:
        main, first, last = _main_styles(spans)
        place = next((place for place, style in changes if style == main), row.start)
        text = _tidied("".join([span.text for span in spans]))
        line = Line(text, number, left, right, page.origin(place)[1], main, first, last, 0, tuple(spans))
        line.lead = _lead(line)
    if 3 < len(text) < 70 and line.first == line.last and not line.first.bold and page.is_stroked(changes[0][0]):
        line.embolden()
    if row.has_overlap and (once := printed_once(page, row.start, row.stop, line.style.size)):
        if len(once) < 0.7 * len(text):
            line.embolden()
        line.text, line.lead = tidy(once), 0
    return line


def _text(page: TextPage, start: int, stop: int, style: Style) -> str:
    def name(found: re.Match[str]) -> str:
        return name_glyph(found[0], style.font) if page.is_unmapped(start + found.start()) else found[0]

    return SUSPECT.sub(name, page.text[start:stop])


def _tidied(text: str) -> str:
    return text if is_tidy(text) and "  " not in text else tidy(text)


def _main_styles(spans: list[Span]) -> tuple[Style, Style, Style]:
    """The styles of most of a line, of its first word and of its last."""
    words = [span for span in spans if _WORD_CHARACTER.search(span.text)] or spans
    first, last = words[0].style, words[-1].style
    lengths: dict[Style, int] = {}
    for text, style in words:
        lengths[style] = lengths.get(style, 0) + len(text)
    main = max(lengths, key=lengths.__getitem__)
    if all(text.upper() == text for text, style in words if style == main):  # small capitals, made by scaling
        full = max((style for style in lengths if style.font == main.font), key=lambda style: style.size)
        return full, full if first.font == main.font else first, full if last.font == main.font else last
    return first if first == last or main.size < 0.85 * first.size else main, first, last


def _lead(line: Line) -> int:
    """Where a bold or italic opening ends, if it ends with a stop."""
    found = _LEAD.match(line.text) if line.first.bold or line.first.italic else None
    opening = tidy(next((text for text, style in line.spans if style == line.first), ""))
    return found.end(1) if found and found.end(2) <= len(opening) < found.end() else 0
