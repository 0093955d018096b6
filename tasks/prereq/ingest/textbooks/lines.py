"""A book as lines of styled text. Lengths are in points, and y grows down the page."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

# Marks that `prose.py` resolves once it knows the book's words. Both are noncharacters, which no text holds.
DROP_CAP = "\ufdd0"  # follows a drop cap, which is either a word or the start of one
UNMAPPED = "\ufdd1"  # precedes a glyph that its font gives no meaning

_NOT_LETTERS = re.compile(r"[^\w\u0900-\u0eff]+|[\d_]+")  # Indic and Thai vowel signs are not in \w


class Style(NamedTuple):
    font: str
    size: float  # as rendered
    bold: bool
    italic: bool
    colour: tuple[int, int, int]


class Span(NamedTuple):
    """A run of a line in one style."""

    text: str
    style: Style


@dataclass(slots=True)
class Line:
    text: str
    page: int
    left: float
    right: float
    y: float  # of the baseline
    style: Style  # of most of the line
    first: Style
    last: Style
    lead: int = 0  # how many characters at the start are a run-in heading, such as "Exercises."
    spans: tuple[Span, ...] = ()  # empty if the line is in one style

    @property
    def all_spans(self) -> tuple[Span, ...]:
        return self.spans or (Span(self.text, self.style),)

    def embolden(self) -> None:
        self.style = self.first = self.last = self.style._replace(bold=True)
        self.spans = ()


class Bookmark(NamedTuple):
    level: int
    title: str
    page: int


class Heading(NamedTuple):
    """A heading that takes up `lines[start:stop]` of a book."""

    start: int
    stop: int
    page: int
    level: int
    number: str | None
    title: str
    is_chapter: bool = False


def body_style(lines: Sequence[Line]) -> Style:
    """The style of most of the running text. Long lines count for more, so that code and tables do not win."""
    weights: Counter[Style] = Counter()
    for line in lines[:: len(lines) // 2000 + 1]:
        weights[line.style] += len(line.text) ** 2
    return max(weights, key=weights.__getitem__)


def letters(text: str) -> str:
    """What stays the same when a title is printed again elsewhere."""
    return _NOT_LETTERS.sub("", text).casefold()
