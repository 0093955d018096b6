"""Leave out running heads, page numbers and watermarks: text that recurs in the same place on page after page."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from prereq.ingest.textbooks.lines import Line, Style, letters

_NEAR = (-2, -1, 1, 2)  # left and right pages often differ
_PAGE_NUMBER = re.compile(r"^\W*(\d{1,5})(?![.\d]\d)|(?<![.\d])(\d{1,5})\W*$")
_ROMAN = re.compile(r"[ivxl]+")


def without_furniture(pages: list[list[Line]], body: Style) -> list[list[Line]]:
    unwanted = {id(line) for line in (*_watermarks(pages), *_running_heads(pages, body))}
    return [
        [line for line in lines if id(line) not in unwanted or _in_title(line, lines, unwanted, body)]
        for lines in pages
    ]


def _in_title(line: Line, page: list[Line], unwanted: set[int], body: Style) -> bool:
    """The titles of short chapters may all begin with the same line."""
    size = line.style.size
    return size > 1.5 * body.size and any(
        other.style.size == size and abs(other.y - line.y) < 1.5 * size and id(other) not in unwanted for other in page
    )


def _watermarks(pages: list[list[Line]]) -> list[Line]:
    """The same words in the same place on most pages."""
    enough = max(3, 0.6 * sum(map(bool, pages)))
    counts = Counter(line.text for lines in pages for line in lines)
    places = defaultdict(list)
    for lines in pages:
        for line in lines:
            if counts[line.text] >= enough:
                places[line.text, round(line.y / 5)].append(line)
    return [line for same in places.values() if len({line.page for line in same}) >= enough for line in same]


def _running_heads(pages: list[list[Line]], body: Style) -> list[Line]:
    """A slot is a height near the edge of the page. It is emptied if most of what it holds recurs or counts pages."""
    slots: dict[tuple[int, float], list[Line]] = defaultdict(list)
    for lines in pages:
        heights = sorted({round(line.y) for line in lines})
        edges = {*heights[:3], *heights[-3:]}
        for line in lines:
            if round(line.y) in edges:
                slots[round(line.y), line.style.size].append(line)
    clues = {id(line): _clues(line, body) for slot in slots.values() for line in slot}
    seen = {(line.page, y // 4, clue) for (y, _), slot in slots.items() for line in slot for clue in clues[id(line)]}
    top, bottom = _text_block(pages, body)
    found = []
    for (y, size), slot in slots.items():
        recurring = [
            line
            for line in slot
            if any((line.page + step, y // 4, clue) in seen for clue in clues[id(line)] for step in _NEAR)
        ]
        # Inside the text block, what recurs now and then is a heading such as "Overview".
        enough = min(2 if len(pages) <= 8 else 3, len(pages)) if not top <= y <= bottom else max(3, 0.3 * len(pages))
        if len({line.page for line in recurring}) >= enough and len(recurring) >= 0.4 * len(slot):
            found += slot if size < 1.3 * body.size else recurring
    at_edges = [line for slot in slots.values() for line in slot]
    return found + _strays(at_edges, found, (top, bottom)) + _lone_numbers(pages, at_edges, found, body)


def _strays(at_edges: list[Line], heads: list[Line], text_block: tuple[float, float]) -> list[Line]:
    """A running head that is a little out of place on one page, or has run into a label."""
    known = {(line.text, line.style.size): line.y for line in heads if not text_block[0] <= line.y <= text_block[1]}
    return [
        line
        for line in at_edges
        for text in (line.text, line.text[:-2].rstrip())
        if len(text) > 3 and abs(known.get((text, line.style.size), -99) - line.y) < 5
    ]


def _text_block(pages: list[list[Line]], body: Style) -> tuple[float, float]:
    """The heights between which full pages have their paragraphs."""
    tops, bottoms = [], []
    for lines in pages:
        pairs = [(a.y, b.y) for a, b in pairwise(lines) if body.size < b.y - a.y < 1.8 * body.size and b.style == body]
        if pairs:
            tops.append(min(pairs)[0])
            bottoms.append(max(pairs)[1])
    if not tops:
        return 0, 0
    return sorted(tops)[len(tops) // 10] - 2, sorted(bottoms)[-1 - len(tops) // 10] + 2


def _clues(line: Line, body: Style) -> list[str | int]:
    """What a running head shares with those of nearby pages: its words, or its number less the page's."""
    if len(line.text) > 50 and line.style == body and not line.text[0].isdigit() and not line.text[-1].isdigit():
        return []
    if line.style.size >= 1.3 * body.size and not line.text.isdecimal():  # short chapters open with "Chapter" too
        return [line.text]
    ends = line.text if len(line.text) < 24 else f"{line.text[:12]} x {line.text[-12:]}"
    numbers = [int(start or end) - line.page for start, end in _PAGE_NUMBER.findall(ends)]
    words = letters(line.text)
    return [*numbers, words] if len(words) > 2 else [*numbers]


def _lone_numbers(pages: list[list[Line]], at_edges: list[Line], heads: list[Line], body: Style) -> list[Line]:
    """The first page of a chapter has its number in a place of its own, and front matter counts in Roman."""
    offsets = {(line.page + step, clue) for line in heads for clue in _clues(line, body) for step in range(-4, 5)}
    lone = []
    for line in at_edges:
        if len(line.text) > 6 or line.style.size > 1.3 * body.size:
            continue
        is_in_step = line.text.isdecimal() and (line.page, int(line.text) - line.page) in offsets
        if is_in_step or _ROMAN.fullmatch(line.text):
            others = [other.y for other in pages[line.page - 1] if other is not line]
            if is_in_step or not others or not min(others) - body.size < line.y < max(others) + body.size:
                lone.append(line)
    return lone
