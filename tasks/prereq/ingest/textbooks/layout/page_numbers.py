"""Find the number that is printed on each page: one near its edge that counts up with those of its neighbours."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from prereq.ingest.textbooks.lines import Line, Page, median

# 175, xii, A-3, A3, 2-3, 2 - 3, 2.3 or IV-3
_PREFIX = r"(?:[A-Z]{1,3}|\d{1,2})(?:[.:]| ?[-\u2010-\u2014] ?)|[A-Z]{1,2}"
_NUMBER = rf"((?:{_PREFIX})(?=\d))?(\d{{1,4}}|[ivxl]{{1,7}}|[IVXL]{{1,7}})"
_START = r"\W*(?:(?i:page|seite|p\.) )?"
_ALONE = re.compile(rf"{_START}{_NUMBER}(?: ?(?:of|/) ?\d+)?\W*")
_OPENS = re.compile(rf"{_START}{_NUMBER}(?!\w|\.\d)")
_CLOSES = re.compile(rf"(?<![\w.\-]){_NUMBER}\W*$")
_TENS, _UNITS = "|x|xx|xxx|xl|l|lx|lxx|lxxx", "|i|ii|iii|iv|v|vi|vii|viii|ix"
_ROMAN = [tens + units for tens in _TENS.split("|") for units in _UNITS.split("|")]
_REACH = 5  # pages


class Series(NamedTuple):
    """Pages that are numbered in one run, such as i to xii, 171 to 194, or A-1 to A-9."""

    prefix: str
    numerals: str  # "1", "i" or "I"
    offset: int  # the printed number less the file's

    def label(self, page: int) -> str | None:
        value = page + self.offset
        if value < 1 or (self.numerals != "1" and value >= len(_ROMAN)):
            return None
        if self.numerals == "1":
            return f"{self.prefix}{value}"
        return _ROMAN[value] if self.numerals == "i" else _ROMAN[value].upper()


def find_page_numbers(pages: list[Page]) -> tuple[dict[int, str], list[Line]]:
    """The numbers by the file's page, and the lines that hold only a number of two parts.

    A page that prints none has the label that the file gives it, or else is counted from its neighbours.
    """
    edges = {number: _at_edges(page.lines) for number, page in enumerate(pages, 1)}
    seen = {number: dict(_series(edges[number], pages[number - 1].lines)) for number in edges}
    chosen = _long_runs(seen)
    places = {page: seen[page][series] for page, series in chosen.items()}
    unknown = set()
    for page in seen.keys() - chosen.keys():
        near = [places[other] for other in _near(page) if other in places]
        in_place = [line for line in edges[page] if any(_is_level(line, other) for other in near)]
        if series := _short_run(page, seen, in_place):
            chosen[page] = series
        elif any(len(line.text) < 12 and re.search(r"\d", line.text) for line in in_place):
            unknown.add(page)
    printed = {page: label for page, series in chosen.items() if (label := series.label(page))}
    labels = {number: page.label for number, page in enumerate(pages, 1) if page.label}
    # Programs that merge or cut files leave labels that no longer fit the pages.
    fitting = [page for page, one in printed.items() if labels.get(page, "").replace(" ", "") == one.replace(" ", "")]
    if len(fitting) < 0.8 * len(printed):
        labels = {}
    # Where the file says A.3, a plain number that counts up is an exercise's.
    printed = {page: one for page, one in printed.items() if not one.isdecimal() or labels.get(page, one).isdecimal()}
    numbered = sorted(chosen)
    counted = {page: _counted(page, chosen, numbered, len(pages)) for page in seen.keys() - unknown - chosen.keys()}
    lines = [line for page, one in chosen.items() if one.prefix and _ALONE.fullmatch((line := seen[page][one]).text)]
    return {page: label for page, label in counted.items() if label} | labels | printed, lines


def _long_runs(seen: dict[int, dict[Series, Line]]) -> dict[int, Series]:
    enough = 3 if len(seen) > 4 else 2
    chosen: dict[int, Series] = {}
    for page, candidates in seen.items():
        support = Counter(series for other in _near(page) for series in seen.get(other, ()))
        supported = sorted(series for series in candidates if support[series] >= enough)
        # Sections of a page each count up too, so a plain number is preferred to 2.3.
        if supported:
            chosen[page] = max(supported, key=lambda series: (support[series], "." not in series.prefix))
    # Footnotes and exercises may count up too, but mostly on pages that have a better number.
    return {page: one for page, one in chosen.items() if [*map(chosen.get, _near(page))].count(one) >= enough}


def _short_run(page: int, seen: dict[int, dict[Series, Line]], in_place: list[Line]) -> Series | None:
    """The number of a page in a chapter of one or two pages. It stands where those of other pages do."""
    for series, line in seen[page].items():
        has_twin = any(series in seen.get(other, ()) for other in (page - 1, page + 1))
        if line in in_place and (
            has_twin or _ALONE.fullmatch(line.text) or series.prefix.strip()[-1:] in ("-", "\u2013")
        ):
            return series
    return None


def _counted(page: int, chosen: dict[int, Series], numbered: list[int], count: int) -> str | None:
    """Only where the count is sure: inside a run, on the pages that open one, or on a single page that closes one."""
    at = bisect_left(numbered, page)
    last, following = numbered[at - 1] if at else 0, numbered[at] if at < len(numbered) else count + 1
    before, after = chosen.get(last), chosen.get(following)
    if before and after and before[:2] == after[:2] and following + after.offset > last + before.offset:
        return before.label(page) if before == after else None  # a plate has been put in, or a page taken out
    if after and (label := after.label(page)):
        is_front = not before and after.numerals == "i"
        if is_front or following == page + 1 or following + after.offset <= _REACH + 2:
            return label
    opens = following + after.offset - 1 if after else 0  # pages of the gap that belong to the next run
    return before.label(page) if before and last + 1 == page == following - opens - 1 else None


def _near(page: int) -> range:
    return range(page - _REACH, page + _REACH + 1)


def _is_level(one: Line, other: Line) -> bool:
    return abs(one.y - other.y) < 2 and abs(one.style.size - other.style.size) < 0.5


def _at_edges(lines: list[Line]) -> list[Line]:
    heights = sorted({round(line.y) for line in lines})
    edges = {*heights[:3], *heights[-3:]}
    return [line for line in lines if round(line.y) in edges]


def _series(at_edges: list[Line], lines: list[Line]) -> Iterator[tuple[Series, Line]]:
    for line in at_edges:
        if len(line.text) >= 50 and line.cells == 1 and (line.text[0] + line.text[-1]).isalpha():
            continue
        for found in filter(None, (_OPENS.match(line.text), _CLOSES.search(line.text, len(line.text) - 12))):
            prefix, number = found[1] or "", found[2]
            if prefix and prefix[-1] not in "-\u2013" and not _is_set_apart(line, lines):
                continue
            if number.isdecimal():
                yield Series(prefix, "1", int(number) - line.page), line
            elif number.lower() in _ROMAN:
                yield Series("", "i" if number.islower() else "I", _ROMAN.index(number.lower()) - line.page), line


def _is_set_apart(line: Line, lines: list[Line]) -> bool:
    """2.3 or A3 may number a heading, a figure or an equation. A page's number is outside the text, and no larger."""
    size, heights = line.style.size, [other.y for other in lines if abs(other.y - line.y) > 2]
    if line.text.endswith(")") or size > 1.05 * median(other.style.size for other in lines):
        return False
    if _ALONE.fullmatch(line.text):
        return True
    is_outside = not heights or not min(heights) - 2 * size < line.y < max(heights) + 2 * size
    return is_outside and (line.cells > 1 or bool(re.search(r"(?i)\bpage |[|·•]", line.text)))
