"""Find a page's columns, and put its lines in reading order."""

import re
from collections import Counter
from collections.abc import Sequence

from prereq.ingest.textbooks.lines import Line

Stretch = tuple[float, float]  # left and right ends

_RIGHT_TO_LEFT = re.compile("[\u0590-\u06ff]")
_WIDE = 70  # points: anything narrower is a label, a number or a cell, and does not show a column


def shared_gutters(rows: Sequence[Sequence[Stretch]]) -> list[float]:
    """Where to cut rows that run across columns of prose. Rows of tables and of commented code stay whole."""
    wide = [stretch for row in rows for stretch in row if stretch[1] - stretch[0] > _WIDE]
    first_end = min((end for _, end in wide), default=0)
    gutters: list[float] = []
    for edge, count in Counter(round(start) for start, _ in wide if start > first_end).most_common(5):
        if count < 4 or any(abs(edge - gutter) < _WIDE for gutter in gutters):
            continue
        width = max(end - start for start, end in wide if round(start) == edge)
        beside = [(start, end) for start, end in wide if edge - width < end < edge]
        # Prose fills its column, and the columns are about as wide as each other.
        margin = max((end for _, end in beside), default=0)
        full = sum(margin - end < 0.25 * width and 0.6 < (end - start) / width < 1.5 for start, end in beside)
        if full >= max(4, 0.5 * len(beside)) and edge - margin < 0.5 * width:
            gutters.append(margin + 1)
    return gutters


def reading_order(lines: list[Line], depth: int = 0) -> list[Line]:
    """Column by column, between the lines that span the columns."""
    gutter = _gutter(lines) if depth < 4 else None
    if gutter is None:
        return [line for block in sorted(_blocks(lines), key=_place) for line in block]
    sides: list[list[Line]] = [[], [], []]
    for line in lines:
        sides[0 if line.right <= gutter else 1 if line.left >= gutter else 2].append(line)
    left, right, spanning = sides
    # Notes in a narrow left margin come after the text that they stand beside.
    is_margin = _width(left) < 0.6 * _width(right)
    is_right_to_left = sum(bool(_RIGHT_TO_LEFT.search(line.text)) for line in right) > 0.5 * len(right)
    columns = [right, left] if is_margin or is_right_to_left else [left, right]
    ordered: list[Line] = []
    for block in [*sorted(_blocks(spanning), key=_place), []]:
        limit = block[0].y - 0.5 * block[0].style.size if block else float("inf")
        for column in columns:
            ordered += reading_order([line for line in column if line.y < limit], depth + 1)
        columns = [[line for line in column if line.y >= limit] for column in columns]
        beside = [line for column in columns for line in column if block and line.y < block[-1].y + 2]
        columns = [[line for line in column if not block or line.y >= block[-1].y + 2] for column in columns]
        ordered += sorted(block + beside, key=lambda line: round(line.y / 4)) if beside else block
    return ordered


def _gutter(lines: list[Line]) -> float | None:
    """An x with wide lines side by side on either hand, and few lines across it at that height."""
    wide = [line for line in lines if line.right - line.left > _WIDE]
    if len(wide) < 6:
        return None
    first_end = min(line.right for line in wide)
    edges = Counter(round(line.left) for line in wide if line.left > first_end)
    for edge, _ in edges.most_common(3):
        gutter = edge - 3.0
        right = [line for line in wide if line.left >= gutter]
        left = [line for line in wide if line.right <= gutter]
        if len(left) < 3 or len(right) < 3:
            continue
        heights = {round(line.y / 12) for line in left}
        paired = [line.y for line in right if round(line.y / 12) in heights]
        if len(paired) < 3:
            continue
        top, bottom = min(paired), max(paired)
        if sum(line.left < gutter < line.right and top < line.y < bottom for line in wide) < len(paired):
            # Numbers and bullets may hang out of the right column, so keep to the left of the gap.
            return min(gutter, max(line.right for line in left) + 1)
    return None


def _blocks(lines: list[Line]) -> list[list[Line]]:
    """Runs of lines drawn one after another and close together. Their order holds the pieces of a formula in place."""
    blocks: list[list[Line]] = []
    for line in lines:
        if blocks:
            last = blocks[-1][-1]
            size = max(line.style.size, last.style.size)
            if -2.5 * size < line.y - last.y < 2 * size:
                blocks[-1].append(line)
                continue
        blocks.append([line])
    return blocks


def _place(block: list[Line]) -> tuple[int, float]:
    return round(block[0].y), block[0].left


def _width(lines: list[Line]) -> float:
    return max(line.right - line.left for line in lines)
