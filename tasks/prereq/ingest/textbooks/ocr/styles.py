"""Sort the measurements of a book's scanned lines into a few styles, such as a typed book has."""

import math
from collections import Counter
from itertools import groupby

from prereq.ingest.textbooks.lines import Line, Page, Span, Style, median
from prereq.ingest.textbooks.ocr.scans import Scan, ScannedLine
from prereq.ingest.textbooks.pdf.glyphs import tidy

Colour = tuple[int, int, int]

_SAME_SIZE = 0.07  # sizes that differ by less than this share are one
_BOLD_LINE, _BOLD_WORD = 1.2, 1.27  # strokes, as a multiple of the body's
_ITALIC = 0.1


def scanned_pages(scans: dict[int, Scan], typed: Style | None) -> dict[int, Page]:
    """`typed` is the body of the book's other pages, if any have text."""
    lines = [line for scan in scans.values() for line in scan.lines]
    styles = _Styles(lines, typed) if lines else None
    return {
        number: Page(_in_rows([styles.line(line, number) for line in scan.lines if styles]), scan.width, scan.height)
        for number, scan in scans.items()
    }


class _Styles:
    def __init__(self, lines: list[ScannedLine], typed: Style | None) -> None:
        weights: Counter[float] = Counter()
        for line in lines:
            weights[round(line.size, 1)] += sum(len(word[0]) for word in line.words) ** 2
        self._sizes = _usual_sizes(weights)
        body_size = next(iter(self._sizes.values()))
        self._stroke = median(_stroke(line) * line.size for line in lines if self._size(line) == body_size) / body_size
        is_like_typed = typed and abs(math.log(typed.size / body_size)) < 0.2
        self._body = typed if typed and is_like_typed else Style("Scanned", body_size, False, False, (0, 0, 0))
        self._scale = self._body.size / body_size
        self._colours: list[Colour] = []

    def line(self, scanned: ScannedLine, page: int) -> Line:
        size = self._size(scanned)
        # A line that is measured a little too small would seem the bolder for it.
        weight = scanned.size / size / self._stroke
        slant = median(word[2] for word in scanned.words)
        is_bold, is_italic = _stroke(scanned) * weight > _BOLD_LINE, slant > _ITALIC
        style = Style(self._body.font, round(size * self._scale, 1), is_bold, is_italic, self._colour(scanned.colour))
        words = [
            Span(text, style if len(text) < 4 else _of_word(style, stroke * weight, slant))
            for text, stroke, slant in scanned.words
        ]
        runs = groupby(words, lambda word: word.style)
        spans = tuple(Span(" ".join(word.text for word in run), each) for each, run in runs)
        text = tidy(" ".join(span.text for span in spans))
        first, last, spans = spans[0].style, spans[-1].style, spans if len(spans) > 1 else ()
        return Line(text, page, scanned.left, scanned.right, scanned.y, style, first, last, 0, spans)

    def _size(self, line: ScannedLine) -> float:
        return self._sizes[round(line.size, 1)]

    def _colour(self, measured: Colour) -> Colour:
        if max(measured) - min(measured) < 40 and min(measured) < 200:
            return self._body.colour
        red, green, blue = measured
        known = next((each for each in self._colours if math.dist(each, measured) < 70), None)
        if not known:
            self._colours.append(known := (red, green, blue))
        return known


def _of_word(line: Style, weight: float, slant: float) -> Style:
    """One word is less sure evidence than a line, so it must differ clearly to differ at all."""
    is_bold = weight > (1.1 if line.bold else _BOLD_WORD)
    return line._replace(bold=is_bold, italic=slant > _ITALIC * (0.5 if line.italic else 1.4))


def _stroke(line: ScannedLine) -> float:
    return median(stroke for text, stroke, _ in line.words for _ in text)


def _usual_sizes(weights: Counter[float]) -> dict[float, float]:
    """For each measured size, the peak that it lies near. The body's come first."""
    peaks: dict[float, float] = {}
    while left := [size for size in weights if size not in peaks]:
        peak = max(left, key=lambda size: sum(weights[other] for other in left if abs(other - size) < 0.03 * size))
        peaks |= {size: peak for size in left if abs(size - peak) <= _SAME_SIZE * peak}
    return peaks


def _in_rows(lines: list[Line]) -> list[Line]:
    """From the top, and from the left among those that are level."""
    rows: list[list[Line]] = []
    for line in sorted((line for line in lines if line.text), key=lambda line: line.y):
        if not rows or line.y - rows[-1][0].y > 0.4 * line.style.size:
            rows.append([])
        rows[-1].append(line)
    return [line for row in rows for line in sorted(row, key=lambda line: line.left)]
