"""Turn one page's characters into styled lines."""

import re
from bisect import bisect_left
from itertools import groupby, pairwise
from typing import Any

import pypdfium2.raw as pdfium

from prereq.textbooks.columns import shared_gutters
from prereq.textbooks.glyphs import SUSPECT, name_glyph, tidy
from prereq.textbooks.lines import DROP_CAP, Line, Style
from prereq.textbooks.textpage import Box, TextPage

# PDFium ends a line with CR LF, or with U+FFFE in place of a hyphen.
_LINE = re.compile(r"[^ \t\r\n\xa0\ufffe](?:[^\r\n\ufffe]*[^ \t\r\n\xa0\ufffe])?\ufffe?")
_WORD_CHARACTER = re.compile(r"\w")
_LAST_WORD_CHARACTER = re.compile(r"(?s:.*)(\w)")
_MIN_GAP = 7  # points: no gutter is narrower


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
    rows = [(*found.span(), page.boxes(*found.span())) for found in _LINE.finditer(page.text)]
    # A print driver may draw two columns row by row, and PDFium then takes each row for one line.
    for gutter in shared_gutters([_stretches(boxes) for _, _, boxes in rows if boxes]):
        rows = [part for row in rows for part in _cut(page, *row, gutter)]
    lines = (_read_line(page, number, *row) for row in rows)
    return _without_copies([line for line in lines if line and line.text])


def _stretches(boxes: list[Box]) -> list[tuple[float, float]]:
    """The left and right ends of each stretch of a row that has no wide gap."""
    stretches = []
    start, _, end, _ = boxes[0]
    for left, _, right, _ in boxes:
        if left - end > _MIN_GAP:
            stretches.append((start, end))
            start = left
        if right > end:
            end = right
    return [*stretches, (start, end)]


def _cut(page: TextPage, start: int, stop: int, boxes: list[Box], gutter: float) -> list[tuple[int, int, list[Box]]]:
    if not boxes or not any(one[1] < gutter < other[0] for one, other in pairwise(_stretches(boxes))):
        return [(start, stop, boxes)]
    places = [place for place in range(start, stop) if page.text[place] != " "]
    cut = bisect_left(places, gutter, key=lambda place: page.origin(place)[0])
    halves = [(half[0], half[-1] + 1) for half in (places[:cut], places[cut:]) if half]
    return [(*half, page.boxes(*half)) for half in halves]


def _read_line(page: TextPage, number: int, start: int, stop: int, boxes: list[Box]) -> Line | None:
    opening = _WORD_CHARACTER.search(page.text, start, stop)
    place = opening.start() if opening else start
    first = page.style(place)
    if not first or not boxes:
        return None
    style = last = first
    closing = _LAST_WORD_CHARACTER.match(page.text, start, stop) if len(boxes) > 1 else None
    if closing:
        last = page.style(closing.start(1)) or first
    text = page.text[start:stop]
    if closing and last != first:
        middle = _WORD_CHARACTER.search(page.text, (start + closing.end()) // 2, stop) or closing
        style = page.style(middle.end() - 1) or first
        if first.size > 1.8 * style.size and text[0].isupper() and boxes[0][2] - boxes[0][0] < 1.2 * first.size:
            text, first, place = text[0] + DROP_CAP + text[1:].lstrip(), style, middle.end() - 1
        elif first.font == last.font and first.size > last.size and text.isupper():  # small capitals, made by scaling
            style = last = first
        elif style != last and style.size <= first.size:
            style = first
    if len(boxes) > 1 and _overlap(boxes) and (once := _printed_once(page, start, stop, style.size)):
        if len(once) < 0.7 * len(text):
            style, first, last = (each._replace(bold=True) for each in (style, first, last))
        text = once
    elif not text.isascii() or not text.isprintable():
        text = _name_glyphs(page, text, start, style) if DROP_CAP not in text else text
    left, right = min(boxes)[0], max([box[2] for box in boxes])
    return Line(tidy(text), number, left, right, page.origin(place)[1], style, first, last)


def _name_glyphs(page: TextPage, text: str, start: int, style: Style) -> str:
    return SUSPECT.sub(
        lambda found: name_glyph(found[0], style.font) if page.is_unmapped(start + found.start()) else found[0], text
    )


def _overlap(boxes: list[Box]) -> bool:
    return any(b[0] < a[2] - 2 and abs(b[3] - a[3]) < 1.5 for a, b in pairwise(boxes))


def _printed_once(page: TextPage, start: int, stop: int, size: float) -> str | None:
    """Undo bold that was faked by printing letters several times, slightly shifted. None if no letter was."""
    places = [place for place in range(start, stop) if page.text[place] != " "]
    # The letters of a ligature share an origin.
    glyphs = [(x, y, list(run)) for (x, y), run in groupby(places, page.origin)]
    kept: list[tuple[float, float, str, int]] = []
    for x, y, run in sorted(glyphs):
        glyph = "".join(page.text[place] for place in run)
        if not any(glyph == old[2] and abs(x - old[0]) + abs(y - old[1]) < 0.18 * size for old in kept[-3:]):
            kept.append((x, y, glyph, run[0]))
    if len(kept) == len(glyphs):
        return None
    # The spaces that PDFium put between the copies mean nothing, so measure the gaps again.
    spaces = [" " * (b[0] - a[0] - page.width(a[3]) > 0.15 * size) for a, b in pairwise(kept)]
    return "".join(space + glyph[2] for space, glyph in zip(["", *spaces], kept, strict=True))


def _without_copies(lines: list[Line]) -> list[Line]:
    """Drop a line that is printed over an earlier one, for a shadow or for bold."""
    seen: dict[str, Line] = {}
    kept = []
    for line in lines:
        old = seen.get(line.text)
        if old and abs(old.left - line.left) + abs(old.y - line.y) < 0.25 * line.style.size:
            old.style = old.first = old.last = old.style._replace(bold=True)
        else:
            seen[line.text] = line
            kept.append(line)
    return kept
