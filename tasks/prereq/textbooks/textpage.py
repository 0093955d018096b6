"""PDFium's view of one page's characters. Each call crosses into C, so callers ask about few of them."""

import math
import re
from ctypes import byref, c_double, c_int, c_uint, c_ushort, create_string_buffer
from functools import lru_cache
from typing import Any

import pypdfium2.raw as pdfium

from prereq.textbooks.lines import Style

Box = tuple[float, float, float, float]  # left, top, right, bottom

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_BOLD = re.compile(r"bold|black|heavy|demi|medi(?!um)|[-,]bd|^(cm|ec|sf|tc)\w*[bs]x|^cmb\d", re.IGNORECASE)
_ITALIC = re.compile(r"ital|obli|slant|-\w*it$|^(cm|ec|sf)\w*(ti|sl)\d", re.IGNORECASE)


class TextPage:
    """Characters are addressed by their place in `text`. Coordinates are turned so that the text is upright."""

    def __init__(self, handle: Any) -> None:
        self._handle = handle
        count = max(pdfium.FPDFText_CountChars(handle), 0)
        buffer = (c_ushort * (2 * count + 1))()
        units = max(pdfium.FPDFText_GetText(handle, 0, count, buffer) - 1, 0)
        self.text = bytes(buffer)[: 2 * units].decode("utf-16-le", "replace")
        if len(self.text) != units:  # PDFium counts these as two
            self.text = _ASTRAL.sub("\\g<0>\u200b", self.text)
        self._is_aligned = units == count
        self._numbers = [c_double() for _ in range(4)]
        self._number_slots = [byref(number) for number in self._numbers]
        self._channels = [c_uint() for _ in range(4)]
        self._channel_slots = [byref(channel) for channel in self._channels]
        self._matrix, self._name, self._flags = pdfium.FS_MATRIX(), create_string_buffer(128), c_int()
        self.turns = 0
        samples = [self._turns_at(place) for place in range(0, units, units // 9 + 1) if self.text[place] > " "]
        self.turns = max(range(4), key=samples.count)

    def style(self, place: int) -> Style | None:
        """None for text that runs across the rest, as watermarks and the labels of axes do."""
        if self._turns_at(place) != self.turns:
            return None
        handle, index, matrix = self._handle, self._index(place), self._matrix
        # Many producers set every font at size 1 and scale it with the matrix.
        scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
        size = abs(pdfium.FPDFText_GetFontSize(handle, index)) * scale
        has_name = 0 < pdfium.FPDFText_GetFontInfo(handle, index, self._name, 128, self._flags) <= 128
        pdfium.FPDFText_GetFillColor(handle, index, *self._channel_slots)
        red, green, blue, _ = self._channels
        mode = pdfium.FPDFTextObj_GetTextRenderMode(pdfium.FPDFText_GetTextObject(handle, index))
        is_stroked = mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
        return _style(self._name.value if has_name else b"", size, is_stroked, red.value, green.value, blue.value)

    def origin(self, place: int) -> tuple[float, float]:
        pdfium.FPDFText_GetCharOrigin(self._handle, self._index(place), *self._number_slots[:2])
        x, y = self._numbers[0].value, self._numbers[1].value
        return self._upright(x, y) if self.turns else (x, -y)

    def width(self, place: int) -> float:
        box = pdfium.FS_RECTF()
        pdfium.FPDFText_GetLooseCharBox(self._handle, self._index(place), box)
        return abs(box.top - box.bottom if self.turns % 2 else box.right - box.left)

    def count_boxes(self, start: int, stop: int) -> int:
        if not self._is_aligned:
            start, stop = self._index(start), self._index(stop - 1) + 1
        return pdfium.FPDFText_CountRects(self._handle, start, stop - start)

    def boxes(self, start: int, stop: int) -> list[Box]:
        """A box for each run of `text[start:stop]` that was drawn in one go."""
        handle, slots, (left, top, right, bottom) = self._handle, self._number_slots, self._numbers
        boxes = []
        for run in range(self.count_boxes(start, stop)):
            pdfium.FPDFText_GetRect(handle, run, *slots)
            if self.turns:
                (x0, y0), (x1, y1) = self._upright(left.value, top.value), self._upright(right.value, bottom.value)
                boxes.append((min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)))
            else:
                boxes.append((left.value, -top.value, right.value, -bottom.value))
        return boxes

    def is_unmapped(self, place: int) -> bool:
        """Whether `text[place]` is only a glyph's number, because its font does not say which character it is."""
        return pdfium.FPDFText_HasUnicodeMapError(self._handle, self._index(place)) == 1

    def _index(self, place: int) -> int:
        return place if self._is_aligned else pdfium.FPDFText_GetCharIndexFromTextIndex(self._handle, place)

    def _turns_at(self, place: int) -> int | None:
        """Quarter turns anticlockwise, or None for a slant. Leaves the character's matrix in `_matrix`."""
        matrix = self._matrix
        pdfium.FPDFText_GetMatrix(self._handle, self._index(place), matrix)
        if matrix.b == 0 and matrix.a > 0:
            return 0
        turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
        return round(turns) % 4 if abs(turns - round(turns)) < 0.08 else None

    def _upright(self, x: float, y: float) -> tuple[float, float]:
        return ((x, -y), (y, x), (-x, y), (-y, -x))[self.turns]


@lru_cache(maxsize=4096)
def _style(name: bytes, size: float, is_stroked: bool, red: int, green: int, blue: int) -> Style:
    font = name.decode("latin-1").rpartition("+")[2]  # subsets of one font differ only in the prefix
    is_bold = is_stroked or bool(_BOLD.search(font))
    return Style(font, max(round(size, 1), 0.1), is_bold, bool(_ITALIC.search(font)), (red, green, blue))
