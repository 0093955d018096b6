"""Draw a part of a page with some of its objects left out."""

import ctypes
import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import pypdfium2.raw as pdfium

from prereq.ingest.textbooks.pdf.drawing import Bounds, Handle
from prereq.ingest.textbooks.pdf.textpage import unchecked

_set_active = unchecked(pdfium.FPDFPageObj_SetIsActive)
_MAX_SIDE = 1200  # pixels


def switch_off(objects: Iterable[Handle]) -> None:
    """PDFium then neither draws them nor reads their text. The file is not changed."""
    for handle in objects:
        _set_active(handle, 0)


@contextmanager
def left_out(objects: list[Handle]) -> Iterator[None]:
    switch_off(objects)
    yield
    for handle in objects:
        _set_active(handle, 1)


def render(page: Any, paper: Bounds, part: Bounds, scale: float) -> tuple[bytes, int]:
    """Rows of pixels, each a byte of blue, green and red and a spare one, and how many pixels a row has."""
    left, bottom, right, top = part
    scale = min(scale, _MAX_SIDE / max(right - left, top - bottom, 1))
    width, height = (max(1, math.ceil(side * scale)) for side in (right - left, top - bottom))
    pixels = ctypes.create_string_buffer(b"\xff" * 4 * width * height, 4 * width * height)
    bitmap = pdfium.FPDFBitmap_CreateEx(width, height, pdfium.FPDFBitmap_BGRx, pixels, 4 * width)
    place = (paper[0] - left, top - paper[3], paper[2] - paper[0], paper[3] - paper[1])
    x, y, across, down = (round(length * scale) for length in place)
    pdfium.FPDF_RenderPageBitmap(bitmap, page, x, y, across, down, -pdfium.FPDFPage_GetRotation(page) % 4, 0)
    pdfium.FPDFBitmap_Destroy(bitmap)
    return pixels.raw, width
