"""What a page draws, in the order in which it is drawn: text, pictures and shapes, those inside forms included."""

import ctypes
import struct
from dataclasses import dataclass, field
from itertools import repeat
from typing import Any

import pypdfium2.raw as pdfium

from prereq.ingest.textbooks.pdf.textpage import unchecked

Bounds = tuple[float, float, float, float]  # left, bottom, right, top, in the file's coordinates
Matrix = tuple[float, ...]
Colour = tuple[int, int, int, int]  # red, green, blue and opacity


class Handle(ctypes.c_void_p):
    """ctypes leaves a subclass as it is, so a result can be passed on without conversion."""


Drawn = tuple[int, Handle]  # its place in the order of drawing, and PDFium's object

EVERYWHERE: Bounds = (-1e9, -1e9, 1e9, 1e9)
_page_object, _form_object = (
    unchecked(pdfium.FPDFPage_GetObject, Handle),
    unchecked(pdfium.FPDFFormObj_GetObject, Handle),
)
_get_type, _get_bounds = unchecked(pdfium.FPDFPageObj_GetType), unchecked(pdfium.FPDFPageObj_GetBounds)
_get_clip, _count_paths = unchecked(pdfium.FPDFPageObj_GetClipPath, Handle), unchecked(pdfium.FPDFClipPath_CountPaths)
_count_segments = unchecked(pdfium.FPDFClipPath_CountPathSegments)
_get_segment, _get_point = (
    unchecked(pdfium.FPDFClipPath_GetPathSegment, Handle),
    unchecked(pdfium.FPDFPathSegment_GetPoint),
)
_get_matrix, _get_fill = unchecked(pdfium.FPDFPageObj_GetMatrix), unchecked(pdfium.FPDFPageObj_GetFillColor)
_get_draw_mode = unchecked(pdfium.FPDFPath_GetDrawMode)
_out = ctypes.create_string_buffer(24)
_A, _B, _C, _D = (ctypes.byref(_out, 4 * index) for index in range(4))
_BATCH = 128
_batch = ctypes.create_string_buffer(16 * _BATCH)
_SLOTS = [[ctypes.byref(_batch, 16 * row + 4 * column) for row in range(_BATCH)] for column in range(4)]
_floats, _integers = struct.Struct("4f").unpack_from, struct.Struct("4I").unpack_from


@dataclass(slots=True)
class Group:
    """The objects of the page itself or of one form, which have coordinates of their own."""

    matrix: Matrix | None
    window: Bounds  # what clips the form
    texts: list[Drawn] = field(default_factory=list)
    images: list[Drawn] = field(default_factory=list)
    shapes: list[Drawn] = field(default_factory=list)

    def bounds(self, handles: list[Handle]) -> list[Bounds]:
        found, _ = _read_each(_get_bounds, handles, "4f")
        return [_moved(each, self.matrix) for each in found] if self.matrix else found

    def placed(self, objects: list[Drawn]) -> list[tuple[int, Handle, Bounds]]:
        bounds = self.bounds([handle for _, handle in objects])
        return [(order, handle, each) for (order, handle), each in zip(objects, bounds, strict=True)]


class Drawing:
    def __init__(self, page: Any) -> None:
        self.groups: list[Group] = []
        self._count = 0
        self._paths: dict[int | None, Bounds] = {}
        pointer = ctypes.byref(page.contents)
        objects = map(_page_object, repeat(pointer), range(pdfium.FPDFPage_CountObjects(page)))
        self._add(list(objects), Group(None, EVERYWHERE))
        self.images = [image for group in self.groups if group.images for image in group.placed(group.images)]
        self.count_shapes = sum(len(group.shapes) for group in self.groups)

    def clipped(self, group: Group) -> list[tuple[Drawn, Bounds]]:
        """Each text that has a clipping path, and the rectangle round what that lets through."""
        counts = map(_count_paths, map(_get_clip, [handle for _, handle in group.texts]))
        is_in_window = group.window != EVERYWHERE
        texts = [text for text, count in zip(group.texts, counts, strict=True) if count > 0 or is_in_window]
        return [(text, self._window(text[1], group)) for text in texts]

    def _add(self, objects: list[Handle], group: Group) -> None:
        self.groups.append(group)
        for handle, kind in zip(objects, map(_get_type, objects), strict=True):
            self._count += 1
            if kind == pdfium.FPDF_PAGEOBJ_TEXT:
                group.texts.append((self._count, handle))
            elif kind == pdfium.FPDF_PAGEOBJ_IMAGE:
                group.images.append((self._count, handle))
            elif kind != pdfium.FPDF_PAGEOBJ_FORM:
                group.shapes.append((self._count, handle))
            else:
                _get_matrix(handle, _A)
                inner = Group(_product(struct.unpack_from("6f", _out), group.matrix), self._window(handle, group))
                count = pdfium.FPDFFormObj_CountObjects(ctypes.cast(handle, pdfium.FPDF_PAGEOBJECT))
                self._add([_form_object(handle, ctypes.c_ulong(index)) for index in range(count)], inner)

    def _window(self, handle: Handle, group: Group) -> Bounds:
        clip, window = _get_clip(handle), group.window
        for path in range(_count_paths(clip)):
            key = _get_segment(clip, path, 0).value  # objects share their paths
            if key not in self._paths:
                self._paths[key] = _path_bounds(clip, path)
            window = common(window, _moved(self._paths[key], group.matrix) if group.matrix else self._paths[key])
        return window


def fill_colours(handles: list[Handle]) -> list[Colour | None]:
    """None for what is filled with a pattern."""
    return [colour if is_read else None for colour, is_read in zip(*_read_each(_get_fill, handles, "4I"), strict=True)]


def _read_each(function: Any, handles: list[Handle], layout: str) -> tuple[list[Any], list[int]]:
    """The four numbers that `function` writes for each object, and its results. `map` is faster than a loop."""
    values: list[Any] = []
    results: list[int] = []
    for start in range(0, len(handles), _BATCH):
        batch = handles[start : start + _BATCH]
        results += map(function, batch, *_SLOTS)
        values += struct.iter_unpack(layout, _batch.raw[: 16 * len(batch)])
    return values, results


def is_filled(shape: Handle) -> bool:
    """True also of a shading, which is no path."""
    return not _get_draw_mode(shape, _A, _B) or _integers(_out)[0] != pdfium.FPDF_FILLMODE_NONE


def common(one: Bounds, other: Bounds) -> Bounds:
    return max(one[0], other[0]), max(one[1], other[1]), min(one[2], other[2]), min(one[3], other[3])


def area(bounds: Bounds) -> float:
    return max(0, bounds[2] - bounds[0]) * max(0, bounds[3] - bounds[1])


def _path_bounds(clip: Handle, path: int) -> Bounds:
    points = []
    for index in range(_count_segments(clip, path)):
        _get_point(_get_segment(clip, path, index), _A, _B)
        points.append(_floats(_out)[:2])
    return _around(points) if points else EVERYWHERE


def _moved(bounds: Bounds, matrix: Matrix) -> Bounds:
    a, b, c, d, e, f = matrix
    left, bottom, right, top = bounds
    if b == c == 0 and a > 0 and d > 0:
        return a * left + e, d * bottom + f, a * right + e, d * top + f
    return _around([(a * x + c * y + e, b * x + d * y + f) for x in (left, right) for y in (bottom, top)])


def _around(points: list[tuple[float, float]]) -> Bounds:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _product(inner: Matrix, outer: Matrix | None) -> Matrix:
    if not outer:
        return inner
    a, b, c, d, e, f = outer
    rows = [(a * x + c * y, b * x + d * y) for x, y in (inner[:2], inner[2:4], inner[4:])]
    return *rows[0], *rows[1], rows[2][0] + e, rows[2][1] + f
