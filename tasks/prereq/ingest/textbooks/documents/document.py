"""What the reader makes of a file: its headings and paragraphs, in reading order."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from prereq.ingest.textbooks.records import Emphasis

_FILE = "document.json"


class Block(NamedTuple):
    """A heading, a paragraph, an item of a list, a row of a table or a line of code."""

    text: str
    level: int = 0  # of a heading
    emphasis: Sequence[Emphasis] = ()
    anchors: Sequence[str] = ()  # the ids by which links lead to it
    kind: str | None = None  # of its section, where the markup says
    box: int = 0  # the number of the sidebar or callout that it stands in
    size: float = 0  # of its type in points, or 0 where it cannot be a heading: in a list, a table or code
    is_bold: bool = False
    slide: int | None = None
    file: str = ""  # within an EPUB or a folder
    is_listed: bool = False  # in the book's contents


class Link(NamedTuple):
    """An entry of a table of contents."""

    level: int
    title: str
    target: str  # a file, with any #anchor


class Document(NamedTuple):
    title: str | None
    blocks: list[Block]
    links: Sequence[Link] = ()
    window_title: str = ""  # a web page's <title>, which often names its site too

    def save(self, folder: Path) -> None:
        (folder / _FILE).write_text(json.dumps(self))

    @classmethod
    def load(cls, folder: Path) -> "Document | None":
        if not (folder / _FILE).exists():
            return None
        title, blocks, links, window_title = json.loads((folder / _FILE).read_text())
        return cls(title, [Block(*block) for block in blocks], [Link(*link) for link in links], window_title)
