"""Turn one page's characters into styled lines."""

import ctypes
import re
from collections.abc import Iterator
from functools import cache, partial
from itertools import groupby, pairwise
from typing import Any

import pypdfium2.raw as pdfium

from prereq.ingest.textbooks.lines import CELL_GAP, Line, Page, Span, Style
from prereq.ingest.textbooks.pdf.equations import Glyph, formula_groups, formulas, fraction_bars
from prereq.ingest.textbooks.pdf.glyphs import SUSPECT, is_tidy, name_glyph, tidy
from prereq.ingest.textbooks.pdf.overprint import printed_once, without_copies
from prereq.ingest.textbooks.pdf.rows import Row, read_rows
from prereq.ingest.textbooks.pdf.symbols import is_tex_font, symbol, symbol_table
from prereq.ingest.textbooks.pdf.textpage import TextPage
from prereq.ingest.textbooks.pdf.tracking import SPACED, closed_up
from prereq.ingest.textbooks.scripts import is_script_size, scripted

_Piece = tuple[int, str, Style]  # where a run of a row starts, its text and its style

_MAX_STAMP = 400  # characters that a library or a scanner may print on each page
_MANY_SHAPES = 500
_WORD_CHARACTER = re.compile(r"\w")
_LEAD = re.compile(r"([\d. ]{0,9}[^.:]{3,70}?(\w) ?[.:]) \W?\w")


def read_page(document: Any, index: int) -> Page | None:
    """None if the page cannot be loaded."""
    loaded = pdfium.FPDF_LoadPage(document, index)
    if not loaded:
        return None
    pdfium.FPDFPage_SetRotation(loaded, 0)  # the text says which way is up
    handle, box = pdfium.FPDFText_LoadPage(loaded), pdfium.FS_RECTF()
    try:
        if not handle:
            return None
        pdfium.FPDF_GetPageBoundingBox(loaded, box)
        page = TextPage(handle, (box.left, box.top, box.right, box.bottom))
        rows = [(row, line) for row in read_rows(page) if (line := _line(page, row, index + 1))]
        lines = [line for line in _with_formulas(page, loaded, rows) if line.text]
        left, top, right, bottom = page.bounds
        is_picture = len(page.text) < _MAX_STAMP and _is_picture(loaded, (right - left) * (bottom - top))
        return Page(without_copies(lines), right - left, bottom - top, is_picture)
    finally:
        pdfium.FPDFText_ClosePage(handle)
        pdfium.FPDF_ClosePage(loaded)


def _with_formulas(page: TextPage, loaded: Any, rows: list[tuple[Row, Line]]) -> list[Line]:
    """The page's lines, with each formula that an equation editor drew read afresh, character by character."""
    if page.uses(is_tex_font):  # TeX draws a formula in the order in which it is read
        return [line for _, line in rows]
    lines, bars = [], cache(partial(fraction_bars, loaded))
    x, y = page.bounds[:2]
    for start, stop, is_formula in formula_groups([line for _, line in rows]):
        glyphs = [glyph for row, _ in rows[start:stop] for glyph in _glyphs(page, row)] if is_formula else []
        if not glyphs:
            lines += [line for _, line in rows[start:stop]]
            continue
        for left, right, baseline, text, style, _ in formulas(glyphs, bars() if stop > start + 1 else []):
            lines.append(Line(text, rows[start][1].page, left - x, right - x, baseline - y, style, style, style))
    return lines


def _glyphs(page: TextPage, row: Row) -> Iterator[Glyph]:
    runs = page.runs(row.start, row.stop)
    for (start, style), stop in zip(runs, [*(place for place, _ in runs[1:]), row.stop], strict=True):
        for place in range(start, stop):
            if page.text[place] != " " and (text := tidy(_named(page, place, page.text[place], style))):
                x, y = page.origin(place)
                yield Glyph(x, x + page.width(place), y, text, style)


def _is_picture(loaded: Any, area: float) -> bool:
    """Whether images cover much of the page, or it has as many shapes as letters turned into outlines make."""
    count = pdfium.FPDFPage_CountObjects(loaded)
    left, bottom, right, top = corners = [ctypes.c_float() for _ in range(4)]
    covered = 0.0
    for drawn in (pdfium.FPDFPage_GetObject(loaded, index) for index in range(min(count, _MANY_SHAPES))):
        if pdfium.FPDFPageObj_GetType(drawn) in (pdfium.FPDF_PAGEOBJ_IMAGE, pdfium.FPDF_PAGEOBJ_FORM):
            pdfium.FPDFPageObj_GetBounds(drawn, *corners)
            covered += (right.value - left.value) * (top.value - bottom.value)
    return count >= _MANY_SHAPES or covered > 0.3 * area


def _line(page: TextPage, row: Row, number: int) -> Line | None:
    """None for a row that is not upright."""
    if len(row.boxes) > 1:
        runs = page.runs(row.start, row.stop)
    else:
        runs = [(row.start, style)] if (style := page.style(row.start, row.stop)) else []
    if not runs:
        return None
    text, place, main = page.text[row.start : row.stop], runs[0][0], runs[0][1]
    if SPACED.search(text):
        text = closed_up(page, row.start, row.stop, main.size)
    if len(runs) == 1 or all(style is main for _, style in runs):
        text, first, last, spans = _named(page, row.start, text, main), main, main, ()
    else:
        pieces = _pieces(page, row, text, runs)
        main, first, last = _main_styles(pieces)
        place = next(place for (place, style) in runs if style == main)
        spans = _spans(page, pieces, main, place)
        text = "".join([span.text for span in spans])
    x, y = page.bounds[:2]
    left, right = min(row.stretches)[0] - x, max(row.stretches)[1] - x
    line = Line(_tidied(text), number, left, right, page.origin(place)[1] - y, main, first, last, 0, spans)
    if spans:
        line.lead = _lead(line)
    if len(row.stretches) > 1:
        line.cells += sum(b[0] - a[1] > CELL_GAP * main.size for a, b in pairwise(row.stretches))
    if 3 < len(text) < 70 and first == last and not first.bold and page.is_stroked(runs[0][0]):
        line.embolden()
    if row.has_overlap and (once := printed_once(page, row.start, row.stop, main.size)):
        if len(once) < 0.7 * len(text):
            line.embolden()
        line.text, line.lead = tidy(once), 0
    return line


def _pieces(page: TextPage, row: Row, text: str, runs: list[tuple[int, Style]]) -> list[_Piece]:
    """Runs in one style are joined, unless they are small and one is above the other, as in x₁²."""
    starts, size = [(row.start, runs[0][1])], runs[0][1].size
    for place, style in runs[1:]:
        last_place, last = starts[-1]
        if style is not last or (style.size < size and abs(page.origin(place)[1] - page.origin(last_place)[1]) > 2):
            starts.append((place, style))
    stops = [*(place for place, _ in starts[1:]), row.stop]
    return [
        (place, _named(page, place, text[place - row.start : stop - row.start], style), style)
        for (place, style), stop in zip(starts, stops, strict=True)
    ]


def _spans(page: TextPage, pieces: list[_Piece], main: Style, main_place: int) -> tuple[Span, ...]:
    """A superscript or subscript becomes one span, though it may be set in several fonts."""
    if not any(is_script_size(style, main) for _, _, style in pieces):
        return tuple([Span(text, style) for _, text, style in pieces])
    baseline = page.origin(main_place)[1]
    spans: list[Span] = []
    for rise, group in groupby(
        pieces, lambda piece: round(baseline - page.origin(piece[0])[1], 1) if is_script_size(piece[2], main) else 0
    ):
        run = [Span(text, style) for _, text, style in group]
        spans += [Span(scripted("".join(span.text for span in run), rise, main), run[0].style)] if rise else run
    return tuple(spans)


def _named(page: TextPage, start: int, text: str, style: Style) -> str:
    """Give a meaning to the glyphs that the file leaves without one. `text` begins at `start`."""
    if table := symbol_table(style.font):
        return "".join(
            symbol(glyph, table, page.is_unmapped(place))
            if glyph != " " and (ord(glyph) in table or glyph >= "\uf020")
            else glyph
            for place, glyph in enumerate(text, start)
        )
    if text.isprintable() and text.isascii():
        return text

    def name(found: re.Match[str]) -> str:
        return name_glyph(found[0], style.font) if page.is_unmapped(start + found.start()) else found[0]

    return SUSPECT.sub(name, text)


def _tidied(text: str) -> str:
    return text if is_tidy(text) and "  " not in text else tidy(text)


def _main_styles(pieces: list[_Piece]) -> tuple[Style, Style, Style]:
    """The styles of most of a line, of its first word and of its last."""
    words = [piece for piece in pieces if _WORD_CHARACTER.search(piece[1])] or pieces
    first, last = words[0][2], words[-1][2]
    lengths: dict[Style, float] = {}
    for _, text, style in words:
        lengths[style] = lengths.get(style, 0) + len(text) * style.size**3
    main = max(lengths, key=lengths.__getitem__)
    if all(text.upper() == text for _, text, style in words if style is main):  # small capitals, made by scaling
        full = max((style for style in lengths if style.font == main.font), key=lambda style: style.size)
        return full, full if first.font == main.font else first, full if last.font == main.font else last
    return first if first == last or main.size < 0.85 * first.size else main, first, last


def _lead(line: Line) -> int:
    """Where a bold or italic opening ends, if it ends with a stop."""
    found = _LEAD.match(line.text) if line.first.bold or line.first.italic else None
    opening = tidy(next((text for text, style in line.spans if style == line.first), ""))
    return found.end(1) if found and found.end(2) <= len(opening) < found.end() else 0
