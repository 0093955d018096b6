"""What comes out of the parser. A plain tuple, so that `prereq parse` starts at once."""

from pathlib import Path
from typing import NamedTuple

SHIPPED_MODEL = Path(__file__).with_name("headings.lightgbm.txt")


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
