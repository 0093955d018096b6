"""PDFium's lines, cut where it has run together things that only happen to be level with each other."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from itertools import groupby, pairwise

from prereq.ingest.textbooks.layout.columns import shared_gutters
from prereq.ingest.textbooks.layout.sidebars import is_running_text
from prereq.ingest.textbooks.lines import Stretch
from prereq.ingest.textbooks.pdf.textpage import Box, TextPage

# PDFium ends a line with CR LF, or with U+FFFE in place of a hyphen.
_LINE = re.compile(r"[^ \t\r\n\xa0\ufffe](?:[^\r\n\ufffe]*[^ \t\r\n\xa0\ufffe])?\ufffe?")
_MIN_GAP = 7  # points: no gutter is narrower
_MIN_NOTE = 30  # points: anything narrower is a number or a label
_FULL = 0.7  # of its column: a line of running text
_ROW_REACH = 16  # points: a row this far above or below a sidebar still stands beside it


@dataclass(slots=True)
class Row:
    start: int
    stop: int
    boxes: list[Box]
    stretches: list[Stretch]  # the parts between wide gaps
    has_overlap: bool
    left: float
    right: float
    jumps: list[int]  # the boxes that may be something else: a drop cap, a watermark, a label in a figure


def read_rows(page: TextPage) -> list[Row]:
    rows = _rows(page, 0, len(page.text))
    left, top, right, bottom = page.bounds
    if not all(left < row.left and row.right < right and top < row.boxes[0][3] < bottom for row in rows):
        rows = [part for row in rows for part in _visible(page, row)]
    if any(row.jumps for row in rows):
        rows = [part for row in rows for part in _cut(page, row, [k for k in row.jumps if _differs(page, row, k)])]
    # A print driver may draw two columns row by row, and PDFium then takes each row for one line.
    if any(len(row.stretches) > 1 for row in rows):
        for gutter in shared_gutters([row.stretches for row in rows]):
            rows = [part for row in rows for part in _cut(page, row, _crossings(row, gutter))]
        rows = _without_sidebars(page, rows)
    return rows


def _without_sidebars(page: TextPage, rows: list[Row]) -> list[Row]:
    """Cut the rows that run from the text into a box or a note beside it, where both hold running sentences."""
    gaps = [row.stretches for row in rows if len(row.stretches) == 2 and not _is_code(page, row)]
    for edge in sorted({round(b[0]) for a, b in gaps if min(a[1] - a[0], b[1] - b[0]) > _MIN_NOTE}):
        parts = [(row, right - left) for row in rows for left, right in row.stretches if -2.5 < left - edge < 2.5]
        widest = max((width for _, width in parts), default=0)
        if (
            len(parts) < 3
            or sum(width > _FULL * widest and len(row.stretches) < 3 for row, width in parts) < len(parts) / 2
        ):
            continue
        aligned = [row.boxes[0][3] for row, _ in parts]
        top, bottom = min(aligned) - _ROW_REACH, max(aligned) + _ROW_REACH
        cut = [_cut(page, row, _crossings(row, edge - 3)) if top < row.boxes[0][3] < bottom else [row] for row in rows]
        level = [row for parts in cut for row in parts if top < row.boxes[0][3] < bottom]
        sides = [row for row in level if row.right < edge], [row for row in level if abs(row.left - edge) < 2.5]
        if all(_is_prose(page, side) for side in sides):
            rows = [row for parts in cut for row in parts]
    return rows


def _is_prose(page: TextPage, rows: list[Row]) -> bool:
    """Its lines fill their column, and are not code with comments beside it."""
    if not is_running_text([page.text[row.start : row.stop] for row in rows]):
        return False
    width = max(row.right - row.left for row in rows)
    full = [row for row in rows if row.right - row.left > _FULL * width and len(row.stretches) == 1]
    return len(full) > 0.5 * len(rows) and not _is_code(page, full[0])


def _is_code(page: TextPage, row: Row) -> bool:
    return bool((style := page.style(row.start)) and style.is_code)


def _rows(page: TextPage, start: int, stop: int) -> list[Row]:
    spans = (found.span() for found in _LINE.finditer(page.text, start, stop))
    return [_survey(start, stop, boxes) for start, stop in spans if (boxes := page.boxes(start, stop))]


def _visible(page: TextPage, row: Row) -> list[Row]:
    """What lies outside the page's box is not on the page: the other half of a spread, or a slide's next step."""
    left, top, right, bottom = page.bounds
    _, row_top, _, row_bottom = row.boxes[0]
    if row_bottom < top or row_top > bottom or row.right < left or row.left > right:
        return []
    if left - 5 < row.left and row.right < right + 5:
        return [row]
    places = [place for place in range(row.start, row.stop) if page.text[place] != " "]
    runs = groupby(places, lambda place: left - 1 < page.origin(place)[0] < right)
    inside = [list(run) for is_inside, run in runs if is_inside]
    return [part for run in inside for part in _rows(page, run[0], run[-1] + 1)]


def _survey(start: int, stop: int, boxes: list[Box]) -> Row:
    begin, last_top, end, last_bottom = boxes[0]
    if len(boxes) == 1:
        return Row(start, stop, boxes, [(begin, end)], False, begin, end, [])
    last_height, last_right = last_bottom - last_top, end
    stretches, jumps, has_overlap = [], [], False
    for index in range(1, len(boxes)):
        left, top, right, bottom = boxes[index]
        height, gap = bottom - top, left - last_right
        if gap < -2 and -1.5 < bottom - last_bottom < 1.5:
            has_overlap = True
        is_out_of_step = not 0.65 * height < last_height < 1.5 * height or (gap > 25 and abs(bottom - last_bottom) > 3)
        if is_out_of_step and (height > 15 or last_height > 15 or gap > 25):
            jumps.append(index)
        if left - end > _MIN_GAP or left < begin - _MIN_GAP:
            stretches.append((begin, end))
            begin, end = left, right
        elif right > end:
            end = right
        last_height, last_right, last_bottom = height, right, bottom
    stretches.append((begin, end))
    return Row(start, stop, boxes, stretches, has_overlap, min(stretches)[0], max(stretches)[1], jumps)


def _differs(page: TextPage, row: Row, box: int) -> bool:
    """Whether a box changes the size of type by more than is usual in small capitals or formulas, or the baseline."""
    place = min(_place(page, row, box), row.stop - 1)
    before = max(row.start + len(page.text[row.start : place].rstrip()) - 1, row.start)
    one, other = page.style(before), page.style(place)
    if not one or not other:
        return True
    is_far = row.boxes[box][0] - row.boxes[box - 1][2] > 25
    small, large = sorted([one.size, other.size])
    if is_far and one.font != other.font and abs(page.origin(before)[1] - page.origin(place)[1]) > 0.25 * large:
        return True
    return large > (1.3 if is_far else 1.8) * small


def _crossings(row: Row, gutter: float) -> list[int]:
    return [
        index
        for index, (one, other) in enumerate(pairwise(row.boxes), 1)
        for left, right in [sorted([one, other])]
        if left[2] < gutter + 4 and gutter < right[0] and right[0] - left[2] > _MIN_GAP
    ]


def _cut(page: TextPage, row: Row, boxes: list[int]) -> list[Row]:
    if not boxes:
        return [row]
    places = [row.start, *(_place(page, row, box) for box in boxes), row.stop]
    return [part for start, stop in pairwise(places) for part in _rows(page, start, stop)]


def _place(page: TextPage, row: Row, box: int) -> int:
    """Where in the text a box begins."""
    ends = range(row.start + 1, row.stop + 1)
    return row.start + bisect_right(ends, box, key=lambda stop: page.count_boxes(row.start, stop))
