"""What comes out of the parser. A plain tuple, so that `prereq parse` starts at once."""

from pathlib import Path
from typing import NamedTuple, TypedDict

SHIPPED_MODEL = Path(__file__).parent / "headings" / "headings.lightgbm.txt"


class PageStart(TypedDict):
    """Where in a section's text a page begins."""

    offset: int
    page: int
    printed_page: str | None


class Emphasis(TypedDict):
    """A stretch of a section's text that is set in bold, in italics or in another font."""

    start: int
    end: int
    style: str


class Section(NamedTuple):
    """A heading, and the text from there to the next heading. Text before the first heading has an empty title."""

    position: int
    level: int
    number: str | None
    title: str
    chapter: str | None
    section: str | None
    subsection: str | None
    page: int | None  # or slide. None in a format that has neither
    last_page: int | None
    text: str
    kind: str
    printed_page: str | None
    printed_last_page: str | None
    page_starts: list[PageStart]
    emphasis: list[Emphasis]
    book_title: str | None = None
    file: str | None = None  # within a folder


class Parsed(NamedTuple):
    sections: list[Section]
    scanned_pages: list[int]  # those that are left to OCR
