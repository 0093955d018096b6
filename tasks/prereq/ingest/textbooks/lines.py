"""A book as lines of styled text. Lengths are in points, from the top left corner of the page."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

# Marks that `prose.py` resolves once it knows the book's words. Both are noncharacters, which no text holds.
DROP_CAP = "\ufdd0"  # follows a drop cap, which is either a word or the start of one
UNMAPPED = "\ufdd1"  # precedes a glyph that its font gives no meaning

CELL_GAP = 1.5  # in ems: wider than any space between words
_MARGIN = 0.12  # of a page's height, at its top and at its foot

Stretch = tuple[float, float]  # left and right ends

_NOT_LETTERS = re.compile(r"[^\w\u0900-\u0eff]+|[\d_]+")  # Indic and Thai vowel signs are not in \w
_ASCII_LETTERS = {code: chr(code).lower() if chr(code).isalpha() else None for code in range(128)}
_WORD = re.compile(
    r"(?<![\w^])(?!(?:sin|cos|tan|log|exp|lim|max|min|mod)\b)[^\W\d_\u00b2\u00b3\u00b9\u0370-\u03ff\u2070-\u209f]{3}|[\u0386-\u03ce]{4}|[\u0900-\u0eff\u3040-\ud7af]"
)


class Style(NamedTuple):
    font: str
    size: float  # as rendered
    bold: bool
    italic: bool
    colour: tuple[int, int, int]

    @property
    def is_code(self) -> bool:
        return is_monospaced(self.font)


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
    cells: int = 1  # the parts between wide gaps, as in a row of a table
    stretches: Sequence[Stretch] = ()  # the parts between gaps that are wider than a space, if it has several
    is_stamp: bool = False  # typed in the margin of a scan

    @property
    def all_spans(self) -> tuple[Span, ...]:
        return self.spans or (Span(self.text, self.style),)

    def embolden(self) -> None:
        self.style = self.first = self.last = self.style._replace(bold=True)
        self.spans = ()


class Page(NamedTuple):
    lines: list[Line]  # in the order in which they are drawn
    width: float
    height: float
    is_picture: bool = False  # its body is print that has no text behind it
    has_ocr_layer: bool = False  # its text was recognised by another program
    has_drawing: bool = False
    has_turned_text: bool = False  # a passage runs across the rest, and is not read
    label: str = ""  # what a viewer shows as its number

    def in_margin(self, line: Line) -> bool:
        return not _MARGIN * self.height < line.y < (1 - _MARGIN) * self.height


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

    @property
    def is_dotted(self) -> bool:
        """Whether it is numbered as a section is: 3.1, or 3-1."""
        return "." in (self.number or "").replace("-", ".")


def body_style(lines: Sequence[Line]) -> Style:
    """The style of most of the running text. Long lines count for more, so that code and tables do not win."""
    weights: Counter[Style] = Counter()
    for line in lines[:: len(lines) // 2000 + 1]:
        weights[line.style] += len(line.text) ** 2
    return max(weights, key=weights.__getitem__)


@lru_cache(maxsize=1024)
def is_monospaced(font: str) -> bool:
    return bool(re.search(r"mono(?!type)|monl|courier|consol|typewriter|menlo|(?<!uni)code|tt\d*$", font.lower()))


def is_wordless(text: str) -> bool:
    """True of a piece of a formula, a number or a label in a figure."""
    return not _WORD.search(text)


def median(values: Iterable[float]) -> float:
    """Importing `statistics` takes as long as reading four pages."""
    ordered = sorted(values)
    return ordered[len(ordered) // 2]


def letters(text: str) -> str:
    """What stays the same when a title is printed again elsewhere."""
    if text.isascii():
        return text.translate(_ASCII_LETTERS)
    return _NOT_LETTERS.sub("", text).casefold()


def page_list(pages: Sequence[int]) -> str:
    """For a message: "pages 3, 4, 9"."""
    more = f" and {len(pages) - 10} more" if len(pages) > 10 else ""
    return f"page{'s' * (len(pages) > 1)} {', '.join(map(str, pages[:10]))}{more}"
