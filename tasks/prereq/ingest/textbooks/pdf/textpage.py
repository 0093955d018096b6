"""PDFium's view of one page's characters. A book takes some 100,000 calls into C, so each is kept cheap."""

import ctypes
import math
import re
import struct
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby, repeat
from typing import Any

import pypdfium2.raw as pdfium

from prereq.ingest.textbooks.lines import Style, is_monospaced
from prereq.ingest.textbooks.pdf.fonts import Face, measured_face, named_face

Box = tuple[float, float, float, float]  # left, top, right, bottom

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_NAMELESS = re.compile("[\x00-\x08\x0e-\x1f\ufffd\uffff]")  # what a font with no map gives, and no line keeps
_FEW = 80  # characters

# PDFium writes a character's colour and matrix side by side, so that their bytes can key a cache.
_LOOK = struct.Struct("4I4f")  # the matrix's last two floats, its position, follow
_BOX = struct.Struct("4d")


def unchecked(function: Any, result: Any = ctypes.c_int) -> Any:
    """The same function without ctypes' conversion of arguments, which takes most of a call's time."""
    return ctypes.PYFUNCTYPE(result)(ctypes.cast(function, ctypes.c_void_p).value or 0)


_count_rects, _get_rect = unchecked(pdfium.FPDFText_CountRects), unchecked(pdfium.FPDFText_GetRect)
_get_origin, _get_matrix = unchecked(pdfium.FPDFText_GetCharOrigin), unchecked(pdfium.FPDFText_GetMatrix)
_get_font_name = unchecked(pdfium.FPDFFont_GetBaseFontName)
_get_colour = unchecked(pdfium.FPDFText_GetFillColor)
_get_font = unchecked(pdfium.FPDFTextObj_GetFont, ctypes.c_void_p)
_get_size = unchecked(pdfium.FPDFText_GetFontSize, ctypes.c_double)
_get_index = unchecked(pdfium.FPDFText_GetCharIndexFromTextIndex)
_get_object = unchecked(pdfium.FPDFText_GetTextObject, ctypes.c_void_p)
_is_unmapped = unchecked(pdfium.FPDFText_HasUnicodeMapError)
_get_mode = unchecked(pdfium.FPDFTextObj_GetTextRenderMode)
_style = lru_cache(maxsize=4096)(Style)  # equal styles are then one object, and compare at once
_NAME_BYTES = ctypes.c_size_t(128)


class TextPage:
    """Characters are addressed by their place in `text`. Coordinates are turned so that the text is upright."""

    def __init__(self, handle: Any, bounds: Box) -> None:
        """`bounds` is the visible part of the page, in the file's coordinates."""
        self._handle, self._pointer = handle, ctypes.byref(handle.contents)
        count = max(pdfium.FPDFText_CountChars(handle), 0)
        buffer = (ctypes.c_ushort * (2 * count + 1))()
        units = max(pdfium.FPDFText_GetText(handle, 0, count, buffer) - 1, 0)
        self.text = bytes(buffer)[: 2 * units].decode("utf-16-le", "replace")
        if len(self.text) != units:  # PDFium counts these as two
            self.text = _ASTRAL.sub("\\g<0>\u200b", self.text)
        # The text leaves out a few control characters that PDFium's own numbering includes.
        self._indexes: Sequence[int] = range(units) if units == count else self._number(0, units)
        self.is_mostly_unnamed = count > _FEW and count - units + len(_NAMELESS.findall(self.text)) > 0.5 * count
        self._box = (ctypes.c_double * 4)()
        self._corners = [ctypes.byref(self._box, 8 * index) for index in range(4)]
        self._look = ctypes.create_string_buffer(_LOOK.size + 8)
        self._colour = [ctypes.byref(self._look, 4 * index) for index in range(4)]
        self._matrix = ctypes.byref(self._look, 16)
        self._name = ctypes.create_string_buffer(_NAME_BYTES.value)
        self._object = ctypes.c_void_p()
        self.has_code = False  # so far
        self._faces: dict[int | None, Face] = {}
        samples = [self._matrix_turns(place) for place in range(0, units, units // 7 + 1) if self.text[place] > " "]
        self.turns = max(range(4), key=samples.count)
        self.bounds = self._upright_box(*bounds)

    def style(self, place: int, stop: int = 0) -> Style | None:
        """None for text that runs across the rest, as watermarks and the labels of axes do.

        `text[place:stop]` is known to be in one font.
        """
        index = self._indexes[place]
        self._object.value = _get_object(self._pointer, index)
        text = self.text[place : stop or place + 1]
        return self._describe(index, _get_font(self._object), _get_size(self._pointer, index), text)

    def runs(self, start: int, stop: int) -> list[tuple[int, Style]]:
        """Where each object that draws `text[start:stop]` begins, and its style. Those not upright are left out."""
        runs, text, pointer, current = [], self.text, self._pointer, self._object
        met: dict[tuple[int | None, float], Style] = {}
        for current.value, run in groupby(map(_get_object, repeat(pointer), self._indexes[start:stop])):
            place, start = start, start + len([*run])
            if not current or (text[place] == " " and text[place:start].isspace()):
                continue
            index = self._indexes[place]
            font, size = key = _get_font(current), _get_size(pointer, index)
            # A formula changes font at almost every sign, and its colours tell nothing.
            if start - place > 3 or not (style := met.get(key)):
                style = self._describe(index, font, size, text[place:start])
                if style and abs(style.size - size) < 0.1:  # else its size is in its matrix
                    met[key] = style
            if style:
                runs.append((place, style))
        return runs

    def uses(self, is_wanted: Callable[[str], bool]) -> bool:
        """Whether such a font has been met so far."""
        return any(is_wanted(face.name) for face in self._faces.values())

    def origin(self, place: int) -> tuple[float, float]:
        _get_origin(self._pointer, self._indexes[place], self._corners[0], self._corners[1])
        x, y, _, _ = _BOX.unpack(self._box)
        return self._upright(x, y) if self.turns else (x, -y)

    def width(self, place: int) -> float:
        box = pdfium.FS_RECTF()
        pdfium.FPDFText_GetLooseCharBox(self._handle, self._indexes[place], box)
        return abs(box.top - box.bottom if self.turns % 2 else box.right - box.left)

    def count_boxes(self, start: int, stop: int) -> int:
        first = self._indexes[start]
        return _count_rects(self._pointer, first, self._indexes[stop - 1] - first + 1)

    def boxes(self, start: int, stop: int) -> list[Box]:
        """A box for each run of `text[start:stop]` that was drawn in one go."""
        pointer, box, (a, b, c, d) = self._pointer, self._box, self._corners
        boxes = []
        for run in range(self.count_boxes(start, stop)):
            _get_rect(pointer, run, a, b, c, d)
            left, top, right, bottom = _BOX.unpack(box)
            boxes.append(self._upright_box(left, top, right, bottom) if self.turns else (left, -top, right, -bottom))
        return boxes

    def is_stroked(self, place: int) -> bool:
        """Word processors embolden a font that has no bold by outlining its letters."""
        self._object.value = _get_object(self._pointer, self._indexes[place])
        return _get_mode(self._object) == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE

    def is_unmapped(self, place: int) -> bool:
        """Whether `text[place]` is only a glyph's number, because its font does not say which character it is."""
        return _is_unmapped(self._pointer, self._indexes[place]) == 1

    def _number(self, start: int, stop: int) -> list[int]:
        """PDFium's index of each character of `text[start:stop]`. It is asked only around what the text leaves out."""
        first = _get_index(self._pointer, start)
        if stop - start < 2 or _get_index(self._pointer, stop - 1) - first == stop - 1 - start:
            return list(range(first, first + stop - start))
        middle = (start + stop) // 2
        return self._number(start, middle) + self._number(middle, stop)

    def _matrix_turns(self, place: int) -> int | None:
        _get_matrix(self._pointer, self._indexes[place], self._matrix)
        return _turns(*_LOOK.unpack_from(self._look)[4:6])

    def _describe(self, index: int, font: int | None, size: float, text: str) -> Style | None:
        face = self._faces.get(font)
        if not face or not face.is_settled:
            face = self._faces[font] = self._face(font, text)
        red, green, blue, alpha = self._colour
        _get_colour(self._pointer, index, red, green, blue, alpha)
        _get_matrix(self._pointer, index, self._matrix)
        style, turns = _decode(face, self._look.raw[:-8], size)
        return style if turns == self.turns else None

    def _face(self, font: int | None, text: str) -> Face:
        if not 0 < _get_font_name(ctypes.c_void_p(font), self._name, _NAME_BYTES) <= _NAME_BYTES.value:
            return named_face(b"")._replace(is_settled=True)
        face = named_face(self._name.value)
        self.has_code = self.has_code or is_monospaced(face.name)
        return face if face.is_settled else measured_face(face, ctypes.cast(font or 0, pdfium.FPDF_FONT), text)

    def _upright_box(self, left: float, top: float, right: float, bottom: float) -> Box:
        (x0, y0), (x1, y1) = self._upright(left, top), self._upright(right, bottom)
        return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)

    def _upright(self, x: float, y: float) -> tuple[float, float]:
        return ((x, -y), (y, x), (-x, y), (-y, -x))[self.turns]


@lru_cache(maxsize=4096)
def _decode(face: Face, look: bytes, size: float) -> tuple[Style, int | None]:
    """A style, and the text's quarter turns anticlockwise, or None for a slant."""
    red, green, blue, _, a, b, c, d = _LOOK.unpack(look)
    # Many producers set every font at size 1 and scale it with the matrix.
    size = abs(size * (a * d - b * c)) / (math.hypot(a, b) or 1)
    return _style(face.name, max(round(size, 1), 0.1), face.bold, face.italic, (red, green, blue)), _turns(a, b)


def _turns(a: float, b: float) -> int | None:
    turns = math.atan2(b, a) / (math.pi / 2)
    return round(turns) % 4 if abs(turns - round(turns)) < 0.08 else None
