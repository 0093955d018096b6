"""Whether a font is bold or italic: by its name where that says, and else by the shape of its letters."""

import ctypes
import re
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

_BOLD = re.compile(r"bold|black|heavy|demi|medi(?!um)|[-,]b(d|ol)|^(cm|ec|sf|tc)\w*[bs]x|^cmb\d", re.IGNORECASE)
_ITALIC = re.compile(r"ital|obli|slant|-\w*ita?$|^(cm|ec|sf)\w*(ti|sl)\d", re.IGNORECASE)
# A style after the family, a common family or one of TeX's. Print drivers give "F1", or one name to all of a family.
_NAMES_STYLE = re.compile(
    r"[-,]|regular|symbol|math|mono|arial|times|calibri|cambria|courier|^(cm|ec|sf|tc|ms[ab]m|r?[tp]x|newtx|t1x)",
    re.IGNORECASE,
)
_STEMMED = re.compile("[lhnmirbpkHILEFPTDBR]")  # the leftmost stroke is straight
_HEIGHTS = (0.17, 0.27)  # in ems: above the serifs and below the bars


class Face(NamedTuple):
    name: str
    bold: bool
    italic: bool
    is_settled: bool = True


@lru_cache(maxsize=1024)
def named_face(name: bytes) -> Face:
    font = name.decode("latin-1").rpartition("+")[2]  # subsets of a font differ in the prefix
    bold, italic = bool(_BOLD.search(font)), bool(_ITALIC.search(font))
    return Face(font, bold, italic, bold or italic or bool(_NAMES_STYLE.search(font)))


def measured_face(face: Face, font: Any, text: str) -> Face:
    """Measure the stem of a letter of `text`, which is set in `font`. Without such a letter it stays unsettled."""
    if not (letter := _STEMMED.search(text)):
        return face
    low, high = _stems(_outline(font, letter[0]))
    if not low or not high:
        return face._replace(is_settled=True)
    width, slope = min(low[1] - low[0], high[1] - high[0]), (high[0] - low[0]) / (_HEIGHTS[1] - _HEIGHTS[0])
    return Face(face.name, width > (0.135 if letter[0].isupper() else 0.12), slope > 0.12)


def _outline(font: Any, letter: str) -> list[list[tuple[float, float]]]:
    """Each contour as a polygon through its points."""
    path = pdfium.FPDFFont_GetGlyphPath(font, ord(letter), 1)
    x, y = ctypes.c_float(), ctypes.c_float()
    contours: list[list[tuple[float, float]]] = []
    for index in range(pdfium.FPDFGlyphPath_CountGlyphSegments(path) if path else 0):
        segment = pdfium.FPDFGlyphPath_GetGlyphPathSegment(path, index)
        if not contours or pdfium.FPDFPathSegment_GetType(segment) == pdfium.FPDF_SEGMENT_MOVETO:
            contours.append([])
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        contours[-1].append((x.value, y.value))
    return contours


def _stems(contours: list[list[tuple[float, float]]]) -> list[list[float]]:
    """The two edges of the leftmost stroke, at each height that has one."""
    edges = [edge for points in contours for edge in pairwise([*points, points[0]])]
    crossings = (
        sorted(x0 + (x1 - x0) * (y - y0) / (y1 - y0) for (x0, y0), (x1, y1) in edges if (y0 < y) != (y1 < y))
        for y in _HEIGHTS
    )
    return [each[:2] for each in crossings]
