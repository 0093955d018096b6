"""Gather a section's lines into paragraphs, each of them whole though a caption or a footnote is printed inside it."""

import re
from collections.abc import Sequence

from prereq.ingest.textbooks.lines import Line, is_wordless
from prereq.ingest.textbooks.prose import UNSPACED
from prereq.ingest.textbooks.titles import is_caption

_ITEM = re.compile(r"[•◦▪■●▶►➢✓\u2013*-] |\(?(\d{1,2}|[a-z]|[ivx]+)[.)] ")
_STOPS = ".!?:;。।"
_MAX_INSERTED = 40  # paragraphs, which may be the labels of a figure or the rows of a table


def paragraphs(lines: Sequence[Line]) -> list[list[Line]]:
    """Paragraphs, list items, displayed formulas and lines of code. What interrupted a sentence comes after it."""
    found: list[list[Line]] = []
    for index, line in enumerate(lines):
        if index and _continues(lines, index):
            found[-1].append(line)
        else:
            found.append([line])
    index = 0
    while index < len(found):
        if rest := _find_rest(found, index):
            found[index] += found.pop(rest)
        else:
            index += 1
    return found


def _find_rest(found: list[list[Line]], index: int) -> int | None:
    """The later paragraph that goes on with a sentence which this one leaves open at the end of a full line."""
    last = found[index][-1]
    if last.text[-1] in _STOPS or len(last.text) < 25 or last.cells > 1 or is_caption(found[index][0].text):
        return None
    width = max(line.right for line in found[index][-3:]) - last.left
    if last.right - last.left < 0.9 * width or is_wordless(last.text):
        return None
    has_inset = False
    for later in range(index + 1, min(index + _MAX_INSERTED, len(found))):
        first = found[later][0]
        if first.page > last.page + 2:
            break
        if is_caption(first.text) or not _alike(last, first):
            if first.style.size > 1.03 * last.style.size and len(found[later]) > 2:
                break  # it is this paragraph that is the note
            has_inset = has_inset or not is_wordless(first.text)
        elif not is_wordless(first.text) and first.cells == 1:
            is_moved = first.page != last.page or first.y < last.y
            may_be_name = len(found[index]) > 1 and last.text[-1].islower() and is_moved
            is_open = first.text[0].islower() or may_be_name or (has_inset and not first.text[0].isalpha())
            # A tall formula inside a line parts it from the last without any inset.
            is_parted = has_inset or (later == index + 1 and len(last.text) > 50 and not last.style.is_code)
            return later if is_open and is_parted and not _ITEM.match(first.text) and not first.first.bold else None
    return None


def _alike(one: Line, other: Line) -> bool:
    return abs(one.style.size - other.style.size) < 0.04 * one.style.size and one.style.colour == other.style.colour


def _continues(lines: Sequence[Line], index: int) -> bool:
    """Whether a line goes on with the paragraph of the line before."""
    last, line = lines[index - 1], lines[index]
    size, drop = max(last.style.size, line.style.size), line.y - last.y
    if (
        last.text[-1] in "-\xad\u2010"
        and line.text[0].islower()
        and abs(last.style.size - line.style.size) < 0.3 * size
    ):
        return True
    if line.page == last.page and abs(drop) < 0.7 * size:  # a superscript, or what follows one
        return True
    if index > 1 and lines[index - 2].y == last.y and 0 < drop < 1.6 * size and line.text[0].islower():
        return True  # the sentence began after a run-in heading
    if _ITEM.match(line.text) or (line.first.bold and not last.last.bold and not line.text[0].islower()):
        return False
    if (line.left > last.left + size and is_wordless(line.text)) or (drop > 1.4 * size and is_wordless(last.text)):
        return False  # a displayed formula
    if 0 < drop < 2.5 * size and line.text[0].islower() and len(last.text) > 60 and last.text[-1] not in ".:;{})":
        return abs(last.style.size - line.style.size) <= 0.15 * size
    if abs(last.style.size - line.style.size) > 0.15 * size or ". . ." in last.text:
        return False
    if drop > 2.5 * size or (is_caption(line.text) and not _alike(last, line)):
        return False
    if line.page != last.page or drop < 0:  # a new page or column
        return len(last.text) > 25 and last.text[-1] not in _STOPS and not line.text[0].isupper() and _alike(last, line)
    if drop < 1.6 * size and last.text[-1] not in _STOPS and last.cells == 1 and not last.style.is_code:
        # Beside a figure the lines are short, and in a caption they may be centred.
        is_justified = index > 1 and abs(lines[index - 2].right - last.right) < 2 and len(last.text) > 25
        is_mid_sentence = line.text[0].islower() and last.text.count(" ") > 1 and last.text[-1] not in ")]}"
        if is_justified or (is_mid_sentence and not line.style.is_code and not is_wordless(last.text)):
            return True
    # The line before was full if this line's first word would not have fitted on it.
    edge = max(other.right for other in lines[max(0, index - 2) : index + 2] if other.left < last.right + size)
    word = size * (2 if UNSPACED.match(line.text) else 0.6 * len(line.text.partition(" ")[0]) + 1)
    is_full = last.right + word > edge and 10 < (last.right - last.left) / size < 1.15 * len(last.text)  # no table
    is_indented = line.left > last.left + 0.8 * size and last.text[-1] in ".!?:。"
    is_code = last.text[-1] in ";{}" and last.style.font == line.style.font and len(last.text) < 60
    return drop < 1.75 * size and (is_full or line.left > last.right) and not is_indented and not is_code
