"""Reads a cell of HTML, as learning platforms export their descriptions, as the text that they show."""

import re
from html.parser import HTMLParser

_BLOCKS = {
    "p",
    "div",
    "br",
    "hr",
    "ul",
    "ol",
    "li",
    "table",
    "tr",
    "blockquote",
    "pre",
    *(f"h{n}" for n in range(1, 7)),
}
_HIDDEN = {"script", "style"}
_INLINE = {"a", "b", "i", "u", "s", "em", "strong", "span", "font", "sub", "sup", "code", "small", "mark", "img"}
_TAGS = _BLOCKS | _HIDDEN | _INLINE | {"td", "th", "tbody", "thead"}
_OPENS = re.compile(rf"<({'|'.join(sorted(_TAGS))})(?:\s[^<>]{{0,2000}})?/?>", re.IGNORECASE)
_CLOSES = re.compile(rf"\S</(?:{'|'.join(sorted(_TAGS))})>|</\w+>$", re.IGNORECASE)
_SIGNS = re.compile(r"\S<br ?/?>|\w&(?:nbsp|#\d+|[a-z]{1,2}(?:acute|grave|uml|circ|quo));|\w &amp; \w", re.IGNORECASE)


def plain_text(cell: str) -> str:
    """Text that only speaks of tags, such as "Use <p> for a paragraph" or "List<String>", is left as it is."""
    if ("<" not in cell and "&" not in cell) or not (
        _SIGNS.search(cell) or (_OPENS.search(cell) and _CLOSES.search(cell))
    ):
        return cell
    parser = _Parser()
    parser.feed(cell)
    parser.close()
    lines = (" ".join(line.split()) for line in "".join(parser.parts).split("\n"))
    return "\n".join(filter(None, lines))


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._is_hidden = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._is_hidden = tag in _HIDDEN
        if tag not in _TAGS and ":" not in tag:  # Word's own tags have a prefix
            self.parts.append(self.get_starttag_text() or "")
        self.parts.append("\n" if tag in _BLOCKS else {"td": " ", "th": " ", "sup": "^"}.get(tag, ""))

    def handle_endtag(self, tag: str) -> None:
        self._is_hidden = False
        self.parts.append("\n" if tag in _BLOCKS else "")

    def handle_data(self, data: str) -> None:
        if not self._is_hidden:
            self.parts.append(data.replace("\n", " "))
