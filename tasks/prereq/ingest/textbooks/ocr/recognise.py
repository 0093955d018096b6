"""Render a PDF's scanned pages, and recognise them one by one."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from prereq.ingest.textbooks.ocr.engine import Engine, Reading
from prereq.ingest.textbooks.ocr.ink import measure
from prereq.ingest.textbooks.ocr.scans import Scan, ScannedLine
from prereq.ingest.textbooks.pdf.document import open_document

_PIXELS_PER_POINT = 200 / 72
_MAX_SLOPE = 0.2  # radians: what is steeper is a watermark
_USUAL_LENGTHS, _A4_LENGTH = (400, 1300), 842  # of a page, in points


def recognise_pages(pdf: Path, pages: Sequence[int]) -> Iterator[tuple[int, Scan]]:
    engine = Engine()
    for page in pages:
        image, readings = engine.read(render(pdf, page))
        yield page, to_scan(image, readings)


def render(pdf: Path, number: int) -> np.ndarray:
    """At 200 dpi. Programs that wrap pictures in a PDF often take a pixel for a point, so odd sizes count as A4."""
    with open_document(pdf) as document:  # afresh, because PDFium keeps every image until the file is closed
        page = document[number - 1]
        length = max(page.get_size())
        scale = 1 if _USUAL_LENGTHS[0] < length < _USUAL_LENGTHS[1] else _A4_LENGTH / length
        return page.render(scale=scale * _PIXELS_PER_POINT, draw_annots=False).to_numpy()[..., :3].copy()


def to_scan(image: np.ndarray, readings: list[Reading]) -> Scan:
    """The page's lines, from the top, as if it had lain straight on the scanner."""
    skew = float(np.median([_slope(each) for each in readings if len(each.text) > 25] or [0]))
    straighten = np.array([[math.cos(skew), math.sin(skew)], [-math.sin(skew), math.cos(skew)]]) / _PIXELS_PER_POINT
    middle = np.array(image.shape[1::-1]) / 2
    lines = []
    for corners, text, _ in (each for each in readings if abs(_slope(each) - skew) < _MAX_SLOPE):
        if found := measure(image, corners, text):
            along, down = ((corners[index] - corners[0]) / math.dist(corners[index], corners[0]) for index in (1, 3))
            start, end = (
                straighten @ (corners[0] + x * along + found.baseline * down - middle) + middle / _PIXELS_PER_POINT
                for x in (found.left, found.right)
            )
            words = [(word, round(stroke / found.size, 4), round(slant, 3)) for word, stroke, slant in found.words]
            lengths = start[0], end[0], (start[1] + end[1]) / 2, found.size / _PIXELS_PER_POINT
            left, right, y, size = (round(float(each), 2) for each in lengths)
            lines.append(ScannedLine(left, right, y, size, found.colour, words))
    return Scan(image.shape[1] / _PIXELS_PER_POINT, image.shape[0] / _PIXELS_PER_POINT, lines)


def _slope(reading: Reading) -> float:
    across, down = reading.corners[1] - reading.corners[0]
    return math.atan2(down, across)
