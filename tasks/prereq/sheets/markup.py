"""Reads a cell of HTML, as learning platforms export their descriptions, as the text that they show."""

import html
import re
from html.parser import HTMLParser

_BLOCKS = {"p", "div", "br", "hr", "ul", "ol", "li", "dl", "dt", "dd", "table", "tr", "caption", "blockquote", "pre"}
_BLOCKS |= {"section", "article", "figure", "figcaption", "center", *(f"h{n}" for n in range(1, 7))}
_HIDDEN = {"script", "style"}
_INLINE = {"a", "b", "i", "u", "s", "em", "strong", "span", "font", "sub", "sup", "code", "small", "mark", "img"}
_TAGS = _BLOCKS | _HIDDEN | _INLINE | {"td", "th", "tbody", "thead"}
_OPENS = re.compile(rf"<({'|'.join(sorted(_TAGS))})(?:\s[^<>]{{0,2000}})?/?>", re.IGNORECASE)
_CLOSES = re.compile(rf"\S</(?:{'|'.join(sorted(_TAGS))})>|</\w+>\s*$", re.IGNORECASE)
_BREAK = re.compile(r"\S<br ?/?>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,10};")
# An entity that stands alone, as in "Write &copy; for a copyright sign", is only spoken of, unless it is a common one.
_ESCAPED = re.compile(rf"\w{_ENTITY.pattern}|{_ENTITY.pattern}\w|\w &(?:amp|[lg]t|[mn]dash); \w")


def plain_text(cell: str) -> str:
    """Text that only speaks of tags, such as "Use <p> for a paragraph" or "List<String>", is left as it is."""
    if "<" in cell and (_BREAK.search(cell) or (_OPENS.search(cell) and _CLOSES.search(cell))):
        return _rendered(cell)
    if "&" in cell and _ESCAPED.search(cell):
        return _rendered(cell) if _OPENS.search(cell) else _ENTITY.sub(lambda found: html.unescape(found[0]), cell)
    return cell


def _rendered(cell: str) -> str:
    parser = _Parser(_TAGS | set(re.findall(r"</(\w+)>", cell.lower())))
    parser.feed(cell)
    parser.close()
    lines = (" ".join(line.split()) for line in "".join(parser.parts).split("\n"))
    return "\n".join(filter(None, lines))


class _Parser(HTMLParser):
    def __init__(self, tags: set[str]) -> None:
        super().__init__()
        self._tags = tags
        self.parts: list[str] = []
        self._is_hidden = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._is_hidden = tag in _HIDDEN
        # An unknown tag that is never closed and has no attribute is text, as in List<T>. Word's own have a prefix.
        if tag not in self._tags and ":" not in tag and not any(value for _, value in attrs):
            self.parts.append(self.get_starttag_text() or "")
        self.parts.append("\n" if tag in _BLOCKS else {"td": " ", "th": " ", "sup": "^"}.get(tag, ""))

    def handle_endtag(self, tag: str) -> None:
        self._is_hidden = False
        self.parts.append("\n" if tag in _BLOCKS else "")

    def handle_data(self, data: str) -> None:
        if not self._is_hidden:
            self.parts.append(data.replace("\n", " "))
