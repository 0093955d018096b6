"""Turn one page's characters into styled lines."""

import ctypes
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

import pypdfium2.raw as pdfium

from prereq.ingest.textbooks.lines import Line, Page
from prereq.ingest.textbooks.pdf.drawing import Drawing
from prereq.ingest.textbooks.pdf.equations import Glyph, formula_groups, formulas, fraction_bars
from prereq.ingest.textbooks.pdf.glyphs import tidy
from prereq.ingest.textbooks.pdf.overprint import without_copies
from prereq.ingest.textbooks.pdf.pictures import is_picture
from prereq.ingest.textbooks.pdf.render import switch_off
from prereq.ingest.textbooks.pdf.rows import Row, read_rows
from prereq.ingest.textbooks.pdf.spans import read_line, read_text
from prereq.ingest.textbooks.pdf.symbols import is_tex_font
from prereq.ingest.textbooks.pdf.textpage import TextPage
from prereq.ingest.textbooks.pdf.unseen import find_unseen

_SHORT = 20  # pages: a handout or a chapter has no cover
_PASSAGE = 300  # characters: more than a watermark and the labels of a few axes
_MIN_LAYER = 100  # characters: with fewer, an earlier OCR may have given up on the page
_LABEL_BYTES = 42  # a label of more than 20 characters is a title or a file's name


def read_page(document: Any, index: int) -> Page | None:
    """None if the page cannot be loaded."""
    loaded = pdfium.FPDF_LoadPage(document, index)
    if not loaded:
        return None
    box = pdfium.FS_RECTF()
    pdfium.FPDF_GetPageBoundingBox(loaded, box)
    paper, drawing = (box.left, box.bottom, box.right, box.top), Drawing(loaded)
    hidden, has_ocr_layer = find_unseen(loaded, paper, drawing)
    switch_off(hidden)
    handle = pdfium.FPDFText_LoadPage(loaded)
    try:
        if not handle:
            return None
        page = TextPage(handle, bounds := (box.left, box.top, box.right, box.bottom))
        if page.text and page.turns != pdfium.FPDFPage_GetRotation(loaded):
            # PDFium puts the pieces of a line in order as the page is shown, so show it upright.
            pdfium.FPDFPage_SetRotation(loaded, page.turns)
            pdfium.FPDFText_ClosePage(handle)
            page = TextPage(handle := pdfium.FPDFText_LoadPage(loaded), bounds)
        tried = [(row, read_line(page, row, index + 1)) for row in read_rows(page)]
        rows = [(row, line) for row, line in tried if line]
        turned = {page.text[row.start : row.stop] for row, line in tried if not line}  # a watermark repeats itself
        lines = [line for line in _with_formulas(page, loaded, rows) if line.text]
        left, top, right, bottom = page.bounds
        read = Page(
            without_copies(lines),
            right - left,
            bottom - top,
            is_picture=page.is_mostly_unnamed,
            has_ocr_layer=has_ocr_layer,
            has_drawing=bool(drawing.images or drawing.count_shapes),
            has_turned_text=sum(map(len, turned)) > _PASSAGE,
            label=_label(document, index),
        )
        if read.is_picture or (has_ocr_layer and sum(len(line.text) for line in lines) > _MIN_LAYER):
            return read
        count = pdfium.FPDF_GetPageCount(document)
        is_outermost = count > _SHORT and index in (0, count - 1)
        return read._replace(is_picture=is_picture(loaded, paper, drawing, read, is_outermost))
    finally:
        pdfium.FPDFText_ClosePage(handle)
        pdfium.FPDF_ClosePage(loaded)


def _label(document: Any, index: int) -> str:
    buffer = ctypes.create_string_buffer(_LABEL_BYTES)
    length = pdfium.FPDF_GetPageLabel(document, index, buffer, _LABEL_BYTES)
    return tidy(buffer.raw[: length - 2].decode("utf-16-le", "replace")) if 2 < length <= _LABEL_BYTES else ""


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
            if page.text[place] != " " and (text := tidy(read_text(page, place, page.text[place], style))):
                x, y = page.origin(place)
                yield Glyph(x, x + page.width(place), y, text, style)
