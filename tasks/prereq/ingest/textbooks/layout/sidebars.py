"""Keep a box or a margin note out of the sentences that it stands beside."""

from collections.abc import Sequence

from prereq.ingest.textbooks.lines import Line, is_wordless

_STOPS = (".", "?", "!", "。", "।", ".)", ".\u201d", '."')
_MIN_LINES = 3
_NARROWER = 0.62  # than the text beside it. Anything wider is a column


def is_running_text(texts: Sequence[str]) -> bool:
    """Whether sentences run on from line to line, as they do not in a column of a table."""
    if len(texts) < _MIN_LINES or not any(". " in text or text.endswith(_STOPS) for text in texts):
        return False
    worded = sum(text.count(" ") > 1 and not is_wordless(text) for text in texts)
    run_on = sum(not text[0].isupper() and not is_wordless(text) for text in texts[1:])
    return worded >= 0.6 * len(texts) and run_on >= 0.5 * (len(texts) - 1)


def sidebars_after(lines: list[Line]) -> list[Line]:
    """Move each sidebar that stands among the lines of a paragraph to the end of that paragraph."""
    worded = [line for line in lines if len(line.text) > 12]
    if len(worded) < 2 * _MIN_LINES or min(line.right for line in worded) > sorted(x.left for x in worded)[-2]:
        return lines
    stacks = [stack for stack in _stacks(lines) if len(stack) > 1 and not stack[0].style.is_code]
    hosts = [stack for stack in stacks if is_running_text([line.text for line in stack if line.cells == 1])]
    for sidebar in stacks:
        if host := next((host for host in hosts if host is not sidebar and _is_beside(sidebar, host)), None):
            lines = _moved(lines, sidebar, host)
    return lines


def _moved(lines: list[Line], sidebar: list[Line], host: list[Line]) -> list[Line]:
    places = {id(line): index for index, line in enumerate(lines)}
    around, own = ([places[id(line)] for line in stack] for stack in (host, sidebar))
    if not any(min(around) < place < max(around) for place in own):
        return lines
    rest = [line for index, line in enumerate(lines) if index not in own]
    ends = [index for index in range(max(0, min(own) - 1), len(rest)) if _ends_sentence(rest[index], host[0])]
    # If the paragraph goes on overleaf, the end of a sentence will do.
    end = next((index for index in ends if _ends_paragraph(rest, index)), ends[-1] if ends else len(rest))
    return [*rest[: end + 1], *sidebar, *rest[end + 1 :]]


def _stacks(lines: list[Line]) -> list[list[Line]]:
    """Lines of one size that stand one below another. Where text wraps round a box, the wider part goes on."""
    stacks: list[list[Line]] = []
    within_reach: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: (round(line.y), line.left - line.right)):
        size = line.style.size
        within_reach = [stack for stack in within_reach if line.y - stack[-1].y < 1.9 * stack[-1].style.size]
        above = [
            stack
            for stack in within_reach
            if line.y - stack[-1].y > 0.7 * size and abs(stack[-1].style.size - size) < 0.04 * size
            if _overlap(stack[-1], line) > 0 and _shares_an_edge(stack[-1], line)
        ]
        if above:
            max(above, key=lambda stack: _overlap(stack[-1], line)).append(line)
        else:
            stacks.append([line])
            within_reach.append(stacks[-1])
    return stacks


def _is_beside(stack: list[Line], host: list[Line]) -> bool:
    top, bottom, size = stack[0].y, stack[-1].y, stack[0].style.size
    level = [line for line in host if top - size < line.y < bottom + size]
    if len(level) < 2 or level[-1].y < top or host[0].style.size < 0.95 * size:
        return False
    left, right = min(line.left for line in stack), max(line.right for line in stack)
    if any(line.left < right and left < line.right for line in level if top <= line.y <= bottom):
        return False
    if min(max(line.left - right, left - line.right) for line in level) > 5 * size:
        return False
    is_wrapped = any(line.left < (left + right) / 2 < line.right for line in host)
    is_narrow = right - left < _NARROWER * max(line.right - line.left for line in level)
    is_set_off = all(line.style != host[0].style for line in stack)
    is_inset = is_wrapped or (is_narrow and is_set_off)
    texts = [line.text for line in stack]
    if size == host[0].style.size and (texts[0][0].islower() or not (texts[-1].endswith(_STOPS) or is_set_off)):
        return False  # the next column, or the pieces of a formula
    if not is_set_off and right - left > 0.85 * max(line.right - line.left for line in level):
        return False
    if is_inset:
        return sum(map(is_wordless, texts)) < 0.4 * len(texts) and not any(x.cells > 1 for x in level[:2] + stack[:2])
    return is_narrow and is_running_text(texts)


def _overlap(one: Line, other: Line) -> float:
    return min(one.right, other.right) - max(one.left, other.left)


def _shares_an_edge(above: Line, line: Line) -> bool:
    """Allowing for an indent, for a ragged right edge and for centred lines."""
    left, right, size = line.left - above.left, line.right - above.right, line.style.size
    return abs(left) < 3 * size or abs(left + right) < size or (abs(right) < 6 * size and above.cells == 1)


def _ends_sentence(line: Line, like: Line) -> bool:
    return line.text.endswith(_STOPS) and line.style.size == like.style.size


def _ends_paragraph(lines: list[Line], index: int) -> bool:
    if index + 1 == len(lines):
        return True
    line, after, size = lines[index], lines[index + 1], lines[index].style.size
    is_short = line.right < min(lines[index - 1].right, after.right) - 5 * size
    return is_short or after.y - line.y > 1.6 * size or 0.8 * size < after.left - line.left < 3 * size
