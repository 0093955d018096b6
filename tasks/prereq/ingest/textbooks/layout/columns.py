"""Find a page's columns, and put its lines in reading order."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from prereq.ingest.textbooks.layout.sidebars import sidebars_after
from prereq.ingest.textbooks.lines import Line, Stretch, is_wordless

_RIGHT_TO_LEFT = re.compile("[\u0590-\u06ff]")
_WIDE = 70  # points: anything narrower is a label, a number or a cell, and does not show a column
_MAX_DEPTH = 4  # of columns within columns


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


def reading_order(lines: list[Line], body_size: float) -> list[Line]:
    return sidebars_after(_title_first(lines, body_size))


def _title_first(lines: list[Line], body_size: float) -> list[Line]:
    """A chapter's title comes first, whichever column it stands over."""
    text_top = min((line.y for line in lines if line.style.size < 1.3 * body_size and len(line.text) > 20), default=0)
    banner = [line for line in lines if line.style.size > 1.9 * body_size and line.y < text_top - 2 * body_size]
    if not banner:
        return _by_columns(lines, body_size)
    bottom = max(line.y for line in banner)
    rows: list[list[Line]] = []
    for line in sorted((line for line in lines if line.y <= bottom), key=lambda line: line.y):
        if not rows or line.y - rows[-1][-1].y > 0.3 * line.style.size:
            rows.append([])
        rows[-1].append(line)
    title = [line for row in rows for line in sorted(row, key=lambda line: line.left)]
    title.sort(key=lambda line: line.style.size < body_size)  # small print does not part "Chapter 3" from its title
    return title + _by_columns([line for line in lines if line.y > bottom], body_size)


def _by_columns(lines: list[Line], body_size: float, depth: int = 0) -> list[Line]:
    """Column by column, between the lines that span the columns."""
    gutter = _gutter(lines) if depth < _MAX_DEPTH else None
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
    blocks = sorted(_blocks(spanning), key=_place)
    passed = [block for block in blocks if _columns_pass(block, columns, body_size)]
    for block in [*(block for block in blocks if block not in passed), []]:
        limit = block[0].y - 0.5 * block[0].style.size if block else float("inf")
        first, second = ([line for line in column if line.y < limit] for column in columns)
        # A heading does not end a column: below both columns, it belongs to the text that spans them.
        end = max((line.y for line in first + second if line.style.size < 1.3 * body_size), default=limit)
        heading = [line for line in first if block and line.y > end]
        for part in ([line for line in first if line not in heading], second, heading):
            ordered += _by_columns(part, body_size, depth + 1)
        columns = [[line for line in column if line.y >= limit] for column in columns]
        beside = [line for column in columns for line in column if block and line.y < block[-1].y + 2]
        columns = [[line for line in column if not block or line.y >= block[-1].y + 2] for column in columns]
        if depth < _MAX_DEPTH and beside and _gutter(block + beside):  # here the page has other columns
            ordered += _by_columns(block + beside, body_size, depth + 1)
            continue
        # What is in another size is a caption or a note, and not the other end of a row.
        sizes = {line.style.size for line in block if len(line.text) > 20}
        apart = [line for line in beside if sizes and line.style.size not in sizes and not is_wordless(line.text)]
        beside = [line for line in beside if line not in apart]
        ordered += (sorted(block + beside, key=lambda line: round(line.y / 4)) if beside else block) + apart
    return ordered + [line for block in passed for line in block]


def _columns_pass(block: list[Line], columns: list[list[Line]], body_size: float) -> bool:
    """Whether each column goes on below a figure that spans them. Only the sentences at their ends can tell."""
    if any(line.style.size > 0.97 * body_size for line in block):
        return False
    parts = []
    for column in columns:
        prose = sorted((line for line in column if line.style.size == body_size), key=lambda line: line.y)
        parts += [[line for line in prose if line.y < block[0].y], [line for line in prose if line.y > block[-1].y]]
    if not all(parts):
        return False

    def breaks(*order: int) -> int:
        ends = ((parts[a][-1].text, parts[b][0].text) for a, b in pairwise(order))
        return sum((last[-1] in ".?!:") != first[0].isupper() for last, first in ends)

    return breaks(0, 1, 2, 3) < breaks(0, 2, 1, 3)


def _gutter(lines: list[Line]) -> float | None:
    """An x with wide lines side by side on either hand, and few lines across it at that height."""
    wide = [line for line in lines if line.right - line.left > _WIDE]
    if len(wide) < 6:
        return None
    first_end = min(line.right for line in wide)
    edges = Counter(round(line.left) for line in wide if line.left > first_end)
    gutters = [edge - 3.0 for edge, _ in edges.most_common(4)]
    # The commonest edge may be that of an indented box, which the rest of its column crosses.
    for gutter in sorted(gutters, key=lambda x: sum(line.left < x < line.right for line in wide)):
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
