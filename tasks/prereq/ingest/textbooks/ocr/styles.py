"""Sort the measurements of a book's scanned lines into a few styles, such as a typed book has."""

import math
from collections import Counter
from itertools import groupby, pairwise

from prereq.ingest.textbooks.lines import Line, Page, Span, Style, median
from prereq.ingest.textbooks.ocr.scans import Scan, ScannedLine
from prereq.ingest.textbooks.pdf.glyphs import tidy
from prereq.ingest.textbooks.prose import UNSPACED

Colour = tuple[int, int, int]

_SAME_SIZE, _SAME_LARGE_SIZE = 0.07, 0.1  # sizes that differ by less than this share are one
_BOLD_LINE, _BOLD_WORD = 1.2, 1.27  # strokes, as a multiple of the body's
_ITALIC = 0.1
_MAX_SHIFT = 7  # points


def scanned_pages(scans: dict[int, Scan], typed: Style | None) -> dict[int, Page]:
    """`typed` is the body of the book's other pages, if any have text."""
    lines = [line for scan in scans.values() for line in scan.lines]
    styles = _Styles(lines, typed) if lines else None
    # In a book that is not East Asian, such a character is a scrap of a drawing.
    if 0 < sum(map(_is_east_asian, lines)) < 0.03 * len(lines):
        scans = {number: _without_scraps(scan) for number, scan in scans.items()}
    read = {
        number: _in_rows([styles.line(line, number) for line in scan.lines if styles]) for number, scan in scans.items()
    }
    _align_running_heads(list(read.values()))
    return {
        number: Page([line for row in read[number] for line in row], scan.width, scan.height)
        for number, scan in scans.items()
    }


class _Styles:
    def __init__(self, lines: list[ScannedLine], typed: Style | None) -> None:
        weights: Counter[float] = Counter()
        for line in lines:
            weights[round(line.size, 1)] += sum(len(word[0]) for word in line.words) ** 2
        self._sizes = _usual_sizes(weights)
        body_size = next(iter(self._sizes.values()))
        self._body_size = body_size
        self._stroke = median(_stroke(line) * line.size for line in lines if self._size(line) == body_size)
        large = [
            (self._size(line), self._weight(line) * _stroke(line)) for line in lines if line.size > 1.15 * body_size
        ]
        # Large type is for headings, which are all bold or all plain.
        self._is_bold = {size: median(w for s, w in large if s == size) > _BOLD_LINE for size, _ in dict(large).items()}
        is_like_typed = typed and abs(math.log(typed.size / body_size)) < 0.2
        self._body = typed if typed and is_like_typed else Style("Scanned", body_size, False, False, (0, 0, 0))
        self._scale = self._body.size / body_size
        self._colours: list[Colour] = []

    def line(self, scanned: ScannedLine, page: int) -> Line:
        size = self._size(scanned)
        weight, slant = self._weight(scanned), median(slant for text, _, slant in scanned.words for _ in text)
        is_bold, is_italic = self._is_bold.get(size, _stroke(scanned) * weight > _BOLD_LINE), slant > _ITALIC
        style = Style(self._body.font, round(size * self._scale, 1), is_bold, is_italic, self._colour(scanned.colour))
        words = [
            Span(text, style if len(text) < 4 or size in self._is_bold else _of_word(style, stroke * weight, slant))
            for text, stroke, slant in scanned.words
        ]
        runs = groupby(words, lambda word: word.style)
        spans = tuple(Span(" ".join(word.text for word in run), each) for each, run in runs)
        text = tidy(" ".join(span.text for span in spans))
        first, last, spans = spans[0].style, spans[-1].style, spans if len(spans) > 1 else ()
        return Line(text, page, scanned.left, scanned.right, scanned.y, style, first, last, 0, spans)

    def _size(self, line: ScannedLine) -> float:
        return self._sizes[round(line.size, 1)]

    def _weight(self, line: ScannedLine) -> float:
        """Turns a line's strokes into multiples of the body's. Large type has thinner ones for its size."""
        return line.size / self._stroke / (self._size(line) / self._body_size) ** 0.75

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


def _without_scraps(scan: Scan) -> Scan:
    return scan._replace(lines=[line for line in scan.lines if len(line.words) > 3 or not _is_east_asian(line)])


def _is_east_asian(line: ScannedLine) -> bool:
    return any(UNSPACED.search(text) for text, _, _ in line.words)


def _stroke(line: ScannedLine) -> float:
    return median(stroke for text, stroke, _ in line.words for _ in text)


def _usual_sizes(weights: Counter[float]) -> dict[float, float]:
    """For each measured size, the peak that it lies near. The body's come first."""
    peaks: dict[float, float] = {}
    while left := [size for size in weights if size not in peaks]:
        peak = max(left, key=lambda size: sum(weights[other] for other in left if abs(other - size) < 0.03 * size))
        reach = _SAME_LARGE_SIZE if peaks and peak > 1.25 * next(iter(peaks.values())) else _SAME_SIZE
        peaks |= {size: peak for size in left if abs(size - peak) <= reach * peak}
    return peaks


def _in_rows(lines: list[Line]) -> list[list[Line]]:
    """From the top, and from the left among those that are level."""
    rows: list[list[Line]] = []
    for line in sorted((line for line in lines if line.text), key=lambda line: line.y):
        if not rows or line.y - rows[-1][0].y > 0.4 * line.style.size:
            rows.append([])
        rows[-1].append(line)
    return [sorted(row, key=lambda line: line.left) for row in rows]


def _align_running_heads(pages: list[list[list[Line]]]) -> None:
    """No two pages lie alike on a scanner, so give the rows that stand apart at their edges one height and style."""
    apart = [
        line
        for rows in pages
        for edge in (rows[:4], rows[:-5:-1])
        for index, (row, inner) in enumerate(pairwise(edge))
        if abs(row[0].y - inner[0].y) > 1.7 * inner[0].style.size
        for outer in edge[: index + 1]
        if index < 2
        for line in outer
    ]
    while apart:
        height = Counter(round(line.y / 4) for line in apart).most_common(1)[0][0] * 4
        slot = [line for line in apart if abs(line.y - height) <= _MAX_SHIFT]
        apart = [line for line in apart if abs(line.y - height) > _MAX_SHIFT]
        style = Counter(line.style for line in slot).most_common(1)[0][0]
        for line in slot if len(slot) > 0.25 * len(pages) else ():
            if abs(line.style.size - style.size) < 0.25 * style.size:
                line.y, line.style = height, line.style._replace(size=style.size)
