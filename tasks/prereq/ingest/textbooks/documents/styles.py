"""How an element is set. Many programs make words bold, or a line large, only through a class in a style sheet."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from prereq.ingest.textbooks.documents.markup import Element
from prereq.ingest.textbooks.lines import is_monospaced

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_CLASS = re.compile(r"(\w*)\.([\w-]+)")
_LENGTH = re.compile(r"(\d{1,4}(?:\.\d+)?|\.\d+)(pt|px|r?em|%)")
_USUAL_SIZE = 12.0
_POINTS = {"pt": 1, "px": 0.75, "rem": _USUAL_SIZE}
_BY_TAG = {
    **dict.fromkeys(["b", "strong", "dfn", "dt"], "font-weight:bold"),
    **dict.fromkeys(["i", "em"], "font-style:italic"),
    **dict.fromkeys(["code", "pre", "kbd", "samp", "tt", "var", "math"], "font-family:monospace"),
    "sup": "vertical-align:super",
    "sub": "vertical-align:sub",
}
_TERM_CLASSES = {"term", "glossary-term", "glossterm", "keyterm", "key-term", "std-term"}


class Look(NamedTuple):
    bold: bool = False
    italic: bool = False
    marked: bool = False  # in some other way, such as colour
    code: bool = False
    size: float = _USUAL_SIZE
    rise: int = 0  # 1 in a superscript, -1 in a subscript
    hidden: bool = False

    @property
    def emphasis(self) -> str | None:
        return (
            None if self.code else "bold" if self.bold else "italic" if self.italic else "font" if self.marked else None
        )


class StyleSheet:
    """Only rules for one class count, outside any @media: the rest lay out the page."""

    def __init__(self, sheets: Iterable[str]) -> None:
        self._rules: dict[tuple[str, str], str] = defaultdict(str)
        for sheet in sheets:
            depth = 0
            for rule in _COMMENT.sub("", sheet).split("}"):
                selectors, _, declarations = rule.partition("{")
                if not depth and "{" not in declarations:
                    for selector in selectors.rpartition(";")[2].split(","):
                        if found := _CLASS.fullmatch(selector.strip()):
                            self._rules[found[1].lower(), found[2]] += f";{declarations}"
                depth = max(0, depth + rule.count("{") - 1)

    def look(self, element: Element, around: Look) -> Look:
        declared = _BY_TAG.get(tag := element.tag, "")
        for name in element.get("class", "").split():
            declared += self._rules.get(("", name), "") + self._rules.get((tag, name), "")
            if name in _TERM_CLASSES:
                around = around._replace(marked=True)
        if tag == "mark":
            around = around._replace(marked=True)
        return _applied(f"{declared};{element.get('style', '')}", around)


@lru_cache(maxsize=4096)
def _applied(declarations: str, look: Look) -> Look:
    size = look.size
    for declaration in declarations.lower().replace("!important", "").split(";"):
        name, _, value = (part.strip() for part in declaration.partition(":"))
        if name == "font-weight":
            look = look._replace(bold=value.startswith(("bold", "6", "7", "8", "9")))
        elif name == "font-style":
            look = look._replace(italic=value != "normal")
        elif name == "font-family":
            look = look._replace(code=is_monospaced(value.partition(",")[0]) or value.endswith("monospace"))
        elif name == "font-size" and (found := _LENGTH.fullmatch(value)):
            look = look._replace(size=float(found[1]) * _POINTS.get(found[2], size if found[2] == "em" else size / 100))
        elif name == "vertical-align":
            look = look._replace(rise={"super": 1, "sub": -1}.get(value, 0))
        elif name in ("display", "visibility"):
            look = look._replace(hidden=value in ("none", "hidden"))
    return look
