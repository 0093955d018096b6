"""Whether the body of a page is a picture of print, whatever has been typed round it or stamped on it."""

from collections import defaultdict
from itertools import groupby
from typing import Any

from prereq.ingest.textbooks.lines import Page, median
from prereq.ingest.textbooks.pdf.drawing import Bounds, Drawing, area, common
from prereq.ingest.textbooks.pdf.render import left_out, render
from prereq.ingest.textbooks.titles import is_caption

_FEW_SHAPES, _MANY_SHAPES = 5, 500  # lines or letters that were turned into outlines
_WHOLE, _LARGE, _SMALL = 0.9, 0.3, 0.02  # shares of the page that pictures cover
_FEW_WORDS = 250  # characters
_TWO_LINES, _PARAGRAPH = 100, 220  # strokes
_SMALL_PRINT = 9  # points: a notice may be long, and stand anywhere
_PIXELS, _CONTRAST, _INKED = 900, 60, 0.002  # along the page; of 255; the share of a written page that is ink
_STRIP = 48  # pixels: narrow enough for a line that is askew to stay clear of the next
_LINE_HEIGHTS = range(3, 36)  # pixels
_DRIFT = 2  # pixels, from one strip to the next
_SPECKS = 2  # pixels in a row of a strip: dust, or a rule down the page
_MIN_STROKES, _MIN_STRIPS = 4, 4  # in a strip of a line, and across it: the labels of a chart are shorter


def is_picture(page: Any, paper: Bounds, drawing: Drawing, typed: Page, is_outermost: bool) -> bool:
    """A photograph or a chart with a caption is not worth OCR, so the more a page says, the more print it must show.

    So must a cover: a page that is the first or the last of a whole book.
    """
    covered = sum(area(common(bounds, paper)) for _, _, bounds in drawing.images) / (area(paper) or 1)
    is_large = covered > _LARGE or drawing.count_shapes >= _MANY_SHAPES
    in_body = (line for line in typed.lines if not typed.in_margin(line))
    if not is_large and covered < _SMALL and (drawing.count_shapes < _FEW_SHAPES or any(in_body)):
        return False
    body = [line for line in typed.lines if not typed.in_margin(line)]
    if not is_outermost and is_large and not typed.lines:
        return True
    length = sum(len(line.text) for line in body)
    in_full_size = sum(len(line.text) for line in body if line.style.size >= _SMALL_PRINT)
    if in_full_size > _FEW_WORDS or length > _FEW_WORDS * (4 if is_large else 0.3):
        return False
    if (is_outermost and body) or (covered < _WHOLE and any(is_caption(line.text) for line in body)):
        return False
    is_bare = not (is_outermost or body)
    with left_out([handle for group in drawing.groups for _, handle in group.texts]):
        pixels, width = render(page, paper, paper, _PIXELS / max(paper[2] - paper[0], paper[3] - paper[1], 1))
    grey = pixels[1::4]
    ground = median(grey[:: len(grey) // 1000 | 1])
    ink = grey.translate(bytes(abs(shade - ground) > _CONTRAST for shade in range(256)))
    if is_bare and covered > _WHOLE and ink.count(1) > _INKED * len(ink):
        return True  # handwriting and stained paper show no clear lines
    enough = max(_TWO_LINES if is_bare else _PARAGRAPH, 3 * in_full_size, length)
    across, down = (
        (ink[start : start + width] for start in range(0, len(ink), width)),
        (ink[x::width] for x in range(width)),
    )
    return any(_strokes(list(rows)) > enough for rows in (across, down))


def _strokes(rows: list[bytes]) -> int:
    """How many strokes of letters stand in lines: long bands of ink, with clear paper above and below."""
    rows = [row for row, above in zip(rows, [b"", *rows], strict=False) if 1 in row or 1 in above]
    crossed: dict[int, dict[int, float]] = defaultdict(dict)  # by row, the strokes in each strip that has print there
    for left in range(0, len(rows[0]) if rows else 0, _STRIP):
        strip = [row[left : left + _STRIP] for row in rows]
        for has_ink, run in groupby(range(len(strip)), [row.count(1) > _SPECKS for row in strip].__getitem__):
            if has_ink and len(band := list(run)) in _LINE_HEIGHTS:
                strokes = strip[band[len(band) // 2]].count(b"\0\1")
                reach = range(band[0] - _DRIFT, band[-1] + _DRIFT + 1)
                for row in reach if strokes >= _MIN_STROKES else ():
                    crossed[row][left] = strokes / len(reach)
    steps = range(0, _MIN_STRIPS * _STRIP, _STRIP)
    lines = (row for row in crossed.values() if any(all(left + step in row for step in steps) for left in row))
    return round(sum(sum(row.values()) for row in lines))
