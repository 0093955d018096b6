"""Find the text that is in the file and that no viewer shows.

Drawing a page takes ten times as long as reading it. So the file's own settings name the suspects, and only the patch
that a suspect stands on is drawn, with it and without it.
"""

import ctypes
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass
from itertools import compress
from operator import sub
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from prereq.ingest.textbooks.pdf.drawing import (
    Bounds,
    Colour,
    Drawing,
    Group,
    Handle,
    area,
    common,
    fill_colours,
    is_filled,
)
from prereq.ingest.textbooks.pdf.render import left_out, render
from prereq.ingest.textbooks.pdf.textpage import unchecked

_get_mode, _count_marks = unchecked(pdfium.FPDFTextObj_GetTextRenderMode), unchecked(pdfium.FPDFPageObj_CountMarks)
_get_mark, _get_mark_name = unchecked(pdfium.FPDFPageObj_GetMark, Handle), unchecked(pdfium.FPDFPageObjMark_GetName)
_get_tag = unchecked(pdfium.FPDFPageObj_GetMarkedContentID)
_LAYER = "OC\0".encode("utf-16-le")
_WHITE: Colour = (255, 255, 255, 255)
_FAINT = 12  # of 255: a smaller difference in colour cannot be seen
_DARK = 100
_SHOWN = 0.25  # the share of a text that a clipping path must let through
_MIN_SIDE = 4  # points: a thinner shape is a rule, and hides nothing
_PATCH = 0.1  # of the page: a larger picture over text is a watermark or a scan


@dataclass(slots=True)
class Text:
    order: int
    handle: Handle
    bounds: Bounds
    colour: Colour | None


class Unseen(NamedTuple):
    hidden: list[Handle]
    has_ocr_layer: bool  # most of the text is an unseen copy of what a picture shows


def find_unseen(page: Any, paper: Bounds, drawing: Drawing) -> Unseen:
    groups = [group for group in drawing.groups if group.texts]
    hidden = [
        handle
        for group in groups
        for (_, handle), window in drawing.clipped(group)
        if area(common(bounds := group.bounds([handle])[0], window)) < _SHOWN * area(bounds)
    ]
    shapes = _filled_shapes(drawing) if groups else []
    handles = [handle for group in groups for _, handle in group.texts]
    colours, modes, layers = fill_colours(handles), list(map(_get_mode, handles)), _layers(groups)
    inks = {colour for colour in set(colours) if colour}
    has_inkless = pdfium.FPDF_TEXTRENDERMODE_INVISIBLE in modes or any(ink[3] < _FAINT for ink in inks)
    if not (shapes or drawing.images or layers or has_inkless or any(_is_like(ink, _WHITE) for ink in inks)):
        return Unseen(hidden, False)
    orders = [order for group in groups for order, _ in group.texts]
    places = [each for group in groups for each in group.bounds([handle for _, handle in group.texts])]
    texts = list(map(Text, orders, handles, places, colours))
    inkless = [text for text, mode in zip(texts, modes, strict=True) if _is_inkless(text, mode)] if has_inkless else []
    index = _Index(texts)
    copy, has_ocr_layer = _copy_of_pictures(index, inkless, drawing)
    hidden += [text.handle for text in inkless if text.order not in copy]
    settled = copy | {text.order for text in inkless}
    by_order = {text.order: text for text in texts} if layers else {}
    suspects = [[by_order[order] for order in layer] for layer in layers]
    suspects += _covered_or_faint(index, shapes, drawing, paper)
    for alike in suspects:
        open_texts = [text for text in alike if text.order not in settled and area(common(text.bounds, paper)) > 1]
        found = _unpainted(page, paper, open_texts)
        settled.update(text.order for text in found)
        hidden += [text.handle for text in found]
    return Unseen(hidden, has_ocr_layer)


class _Index:
    """Texts by the height of their middles."""

    def __init__(self, texts: list[Text]) -> None:
        self.texts = sorted(texts, key=lambda text: text.bounds[1] + text.bounds[3])
        self._heights = [(text.bounds[1] + text.bounds[3]) / 2 for text in self.texts]

    def inside(self, bounds: Bounds) -> list[Text]:
        left, bottom, right, top = bounds
        level = self.texts[bisect_left(self._heights, bottom) : bisect_left(self._heights, top)]
        return [text for text in level if 2 * left < text.bounds[0] + text.bounds[2] < 2 * right]


def _is_inkless(text: Text, mode: int) -> bool:
    is_clear = mode == pdfium.FPDF_TEXTRENDERMODE_FILL and text.colour is not None and text.colour[3] < _FAINT
    return is_clear or mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE


def _filled_shapes(drawing: Drawing) -> list[tuple[int, Handle, Bounds]]:
    return [
        (order, handle, bounds)
        for group in drawing.groups
        for order, handle, bounds in group.placed(group.shapes)
        if bounds[2] - bounds[0] > _MIN_SIDE and bounds[3] - bounds[1] > _MIN_SIDE and is_filled(handle)
    ]


def _layers(groups: list[Group]) -> list[list[int]]:
    """The texts of each form and of each layer. PDFium draws what is switched on, but does not say which that is."""
    layers: dict[int | None, list[int]] = defaultdict(list)
    name, length = ctypes.create_string_buffer(len(_LAYER)), ctypes.c_ulong()
    for group in groups:
        if group.matrix:
            layers[id(group)] = [order for order, _ in group.texts]
        counts = list(map(_count_marks, [handle for _, handle in group.texts]))
        for (order, handle), count in compress(zip(group.texts, counts, strict=True), counts):
            if count > 1 or _get_tag(handle) < 0:  # most marks only tag a paragraph
                for mark in (_get_mark(handle, ctypes.c_ulong(index)) for index in range(count)):
                    _get_mark_name(mark, name, ctypes.c_ulong(len(_LAYER)), ctypes.byref(length))
                    if length.value == len(_LAYER) and name.raw == _LAYER:
                        layers[mark.value].append(order)
    return list(layers.values())


def _copy_of_pictures(index: _Index, inkless: list[Text], drawing: Drawing) -> tuple[set[int], bool]:
    """OCR programs put their text over a scan with no ink, or under it. So do those that turn letters into shapes."""
    unseen, over, under = {text.order for text in inkless}, set(), set()
    for order, _, bounds in drawing.images:
        for text in index.inside(bounds):
            if text.order in unseen:
                over.add(text.order)
            elif text.order < order:
                under.add(text.order)
    half = len(index.texts) / 2
    if drawing.count_shapes > len(unseen) > half:
        over = unseen
    return over | under if len(under) > half else over, len(over) > half


def _covered_or_faint(
    index: _Index, shapes: list[tuple[int, Handle, Bounds]], drawing: Drawing, paper: Bounds
) -> list[list[Text]]:
    """Groups of texts that lie under one shape or picture, or have the colour of what they lie on."""
    suspects = []
    pictures = {order for order, _, _ in drawing.images}
    colours = fill_colours([handle for _, handle, _ in shapes])
    grounds = [(order, bounds, colour) for (order, _, bounds), colour in zip(shapes, colours, strict=True)]
    grounds = sorted(grounds + [(order, bounds, None) for order, _, bounds in drawing.images])
    fills = {colour for _, _, colour in grounds if colour} | {_WHITE}
    doubtful = {ink for ink in {text.colour for text in index.texts} if ink and any(_is_like(ink, x) for x in fills)}
    ground: dict[int, tuple[int, Colour | None]] = {}  # a picture has no one colour
    for order, bounds, colour in grounds:
        if not (inside := index.inside(bounds)):
            continue
        if doubtful:
            ground |= dict.fromkeys([text.order for text in inside if text.order > order], (order, colour))
        if area(bounds) < _PATCH * area(paper) if order in pictures else not colour or colour[3] > 255 - _FAINT:
            below = [text for text in inside if text.order < order]
            suspects.append([text for text in below if area(common(text.bounds, bounds)) > 0.7 * area(text.bounds)])
    faint = defaultdict(list)
    for text in (text for text in index.texts if text.colour in doubtful):
        order, colour = ground.get(text.order, (0, _WHITE))
        if text.colour and _is_like(text.colour, colour or _WHITE):
            faint[order, text.colour].append(text)
    # White on a picture is in doubt only if dark text can be read on that picture too.
    dark = (text for text in index.texts if text.order in ground and text.colour and max(text.colour[:3]) < _DARK)
    unsure = pictures - {ground[text.order][0] for text in dark} if pictures else pictures
    return [*filter(None, suspects), *(texts for (order, _), texts in faint.items() if order not in unsure)]


def _is_like(one: Colour, other: Colour) -> bool:
    return abs(one[0] - other[0]) < _FAINT and abs(one[1] - other[1]) < _FAINT and abs(one[2] - other[2]) < _FAINT


def _unpainted(page: Any, paper: Bounds, texts: list[Text]) -> list[Text]:
    """`texts` are suspect for one reason, so if the first and the last are painted, they all are."""

    def is_painted(text: Text) -> bool:
        left, bottom, right, top = common(text.bounds, paper)
        patch = left - 1, bottom - 1, right + 1, top + 1
        # Where bold is faked by printing twice, neither copy alone would be missed.
        twins = [each.handle for each in texts if max(map(abs, map(sub, each.bounds, text.bounds))) < 1]
        before, _ = render(page, paper, patch, 1.5)
        with left_out(twins):
            after, _ = render(page, paper, patch, 1.5)
        return before != after and any(abs(change) >= _FAINT for change in map(sub, before, after))

    if all(map(is_painted, texts[:: max(1, len(texts) - 1)])):
        return []
    return [text for text in texts if not is_painted(text)]
