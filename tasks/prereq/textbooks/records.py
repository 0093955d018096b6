"""What goes into the parser and what comes out. Plain tuples, so that `prereq parse` starts at once."""

from pathlib import Path
from typing import NamedTuple

SHIPPED_MODEL = Path(__file__).with_name("headings.lightgbm.txt")


class Options(NamedTuple):
    """The fields of `TextbookSettings`, and their defaults."""

    model: Path | None = None
    use_outline: bool = True
    max_megabytes: int = 1000
    max_pages: int = 10_000
    max_seconds: int = 600


class Section(NamedTuple):
    """A heading, and the text from there to the next heading. Text before the first heading has an empty title."""

    position: int
    level: int
    number: str | None
    title: str
    chapter: str | None
    section: str | None
    subsection: str | None
    page: int
    last_page: int
    text: str
