"""Leave out the numbers that a manuscript, a statute or a poem has beside its lines."""

import re
from itertools import pairwise

from prereq.ingest.textbooks.layout.sidebars import is_running_text
from prereq.ingest.textbooks.lines import Line

_LEADING, _TRAILING = re.compile(r"(\d{1,5})(?: |$)"), re.compile(r"(?:^| )(\d{1,5})$")
_STEPS = (1, 2, 3, 4, 5, 10)
_REACH = 60  # points from a number to its line

_Number = tuple[int, Line]


def without_line_numbers(lines: list[Line]) -> list[Line]:
    """`lines` are one page's. A number may be a line of its own, or either end of the line that it counts."""
    for pattern in (_LEADING, _TRAILING):
        end = 0 if pattern is _LEADING else -1
        find = pattern.match if pattern is _LEADING else pattern.search
        numbers = [(int(found[1]), line) for line in lines if line.text[end].isdigit() and (found := find(line.text))]
        if len(numbers) < 2:
            continue
        for run in _runs(numbers, pattern is _LEADING):
            if _counts_lines(run, lines):
                for _, line in run:
                    _strip(line, pattern)
        lines = [line for line in lines if line.text]
    return lines


def _runs(numbers: list[_Number], is_leading: bool) -> list[list[_Number]]:
    """Numbers that stand one below another, and rise in even steps."""
    runs: list[list[_Number]] = []
    for value, line in sorted(numbers, key=lambda number: number[1].y):
        for run in runs[:-8:-1]:
            last, above = run[-1]
            shift = line.left - above.left if is_leading else line.right - above.right
            if abs(shift) < 12 and value - last in ([run[1][0] - run[0][0]] if len(run) > 1 else _STEPS):
                run.append((value, line))
                break
        else:
            runs.append([(value, line)])
    return [run for run in runs if len(run) > 2 or (len(run) == 2 and run[0][0] % 5 == run[1][0] % 5 == 0)]


def _counts_lines(run: list[_Number], lines: list[Line]) -> bool:
    """The items of a list and the rows of a table are numbered too, but no sentence runs on through them."""
    (first, top), (last, bottom) = run[0], run[-1]
    left, right = min(line.left for _, line in run) - _REACH, max(line.right for _, line in run) + _REACH
    level = [line for line in lines if top.y - 3 < line.y < bottom.y + 3 and line.left < right and left < line.right]
    counted = sorted((line for line in level if not line.text.isdecimal()), key=lambda line: line.y)
    rows = 1 + sum(b.y - a.y > 0.7 * a.style.size for a, b in pairwise(counted))
    if not 0.7 < rows / (last - first + 1) < 1.3 or sum(line.cells > 2 for line in counted) > 0.2 * rows:
        return False
    texts = [line.text.strip("0123456789 ") for line in counted if not line.style.is_code]
    if sum(len(text) > 20 and " . ." not in text for text in texts) < 0.6 * rows:
        return False
    if (step := run[1][0] - first) == 1:
        return is_running_text([*filter(None, texts)])
    numbered = {id(line) for _, line in run}
    others = [line for line in level if id(line) not in numbered]
    is_outside = all(x.left > top.left + 8 for x in others) or all(x.right < top.right - 8 for x in others)
    is_apart = all(line.text.isdecimal() or line.stretches or line.spans for _, line in run)
    return first > 0 and first % step == 0 and is_outside and is_apart


def _strip(line: Line, pattern: re.Pattern[str]) -> None:
    is_leading = pattern is _LEADING
    found = pattern.match(line.text) if is_leading else pattern.search(line.text)
    if not found:
        return
    line.text, line.lead = line.text[: found.start()] + line.text[found.end() :], 0
    if len(line.stretches) > 1:
        line.stretches = line.stretches[1:] if is_leading else line.stretches[:-1]
        line.left, line.right, line.cells = line.stretches[0][0], line.stretches[-1][1], max(1, line.cells - 1)
    if line.spans and line.spans[0 if is_leading else -1].text.strip() == found[1]:
        line.spans = line.spans[1:] if is_leading else line.spans[:-1]
        if line.spans:
            line.first, line.last = line.spans[0].style, line.spans[-1].style
            line.style = max(line.spans, key=lambda span: len(span.text)).style
