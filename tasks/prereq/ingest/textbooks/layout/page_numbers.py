"""Find the number that is printed on each page: one near its edge that counts up with those of its neighbours."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from prereq.ingest.textbooks.lines import Line

_NUMBER = r"((?:[A-Z]{1,2}|\d{1,2})[-\u2013](?=\d))?(\d{1,4}|[ivxl]{1,7}|[IVXL]{1,7})"
_OPENS = re.compile(rf"\W*(?:(?i:page|seite|p\.) )?{_NUMBER}(?![\w]|\.\d)")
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


def find_page_numbers(pages: list[list[Line]]) -> dict[int, str]:
    """By the file's page. A page that shows no number, as a chapter's first often does, is counted from those near."""
    seen = {page: set(_series(lines)) for page, lines in enumerate(pages, 1)}
    enough = 3 if len(pages) > 4 else 2
    chosen: dict[int, Series] = {}
    for page, candidates in seen.items():
        support = Counter(series for other in _near(page) for series in seen.get(other, ()))
        best = max(sorted(candidates), key=support.__getitem__, default=None)
        if best and support[best] >= enough:
            chosen[page] = best
    # Footnotes and exercises may count up too, but mostly on pages that have a better number.
    chosen = {page: one for page, one in chosen.items() if [*map(chosen.get, _near(page))].count(one) >= enough}
    numbered = sorted(chosen)
    labels = {}
    for page in seen:
        at = bisect_left(numbered, page)
        neighbours = numbered[max(0, at - 1) : at + 1][::-1]
        agree = len(neighbours) == 2 and chosen[neighbours[0]] == chosen[neighbours[1]]
        counted = (chosen[other].label(page) for other in neighbours if agree or abs(other - page) <= _REACH)
        if label := next(filter(None, counted), None):
            labels[page] = label
    return labels


def _near(page: int) -> range:
    return range(page - _REACH, page + _REACH + 1)


def _series(lines: list[Line]) -> Iterator[Series]:
    heights = sorted({round(line.y) for line in lines})
    edges = {*heights[:3], *heights[-3:]}
    for line in lines:
        if round(line.y) in edges and (
            len(line.text) < 50 or line.cells > 1 or not (line.text[0] + line.text[-1]).isalpha()
        ):
            for found in filter(None, (_OPENS.match(line.text), _CLOSES.search(line.text, len(line.text) - 12))):
                prefix, number = found[1] or "", found[2]
                if number.isdecimal():
                    yield Series(prefix, "1", int(number) - line.page)
                elif number.lower() in _ROMAN:
                    yield Series("", "i" if number.islower() else "I", _ROMAN.index(number.lower()) - line.page)
