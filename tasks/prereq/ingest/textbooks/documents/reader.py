"""The one reader for every format but PDF: it turns a tree of HTML into blocks of text."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from prereq.ingest.textbooks.documents.content import is_local, is_skipped, main_part, marked_kind
from prereq.ingest.textbooks.documents.document import Block
from prereq.ingest.textbooks.documents.markup import Element, name_of, text_of
from prereq.ingest.textbooks.documents.maths import from_markup, script, without_tex
from prereq.ingest.textbooks.documents.styles import Look, StyleSheet
from prereq.ingest.textbooks.emphasis import trim
from prereq.ingest.textbooks.records import Emphasis

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = {
    *_HEADINGS,
    *("p", "div", "section", "article", "main", "header", "aside", "blockquote", "pre", "hr", "center", "address"),
    *("ul", "ol", "li", "dl", "dt", "dd", "table", "caption", "tr", "td", "th", "figure", "figcaption", "details"),
    "summary",
}
_BOX_TAGS = ("aside", "blockquote")
_BOX_CLASSES = {"admonition", "callout", "textbox", "sidebar", "topic", "note", "exercise", "challenge", "box"}
_BYLINE_CLASSES = {"author", "date", "subtitle", "chapter-author", "chapter-subtitle"}
_SPACE = re.compile(r"\s+")
_INVISIBLE = dict.fromkeys([0xAD, 0x200B, 0xFEFF, 0x2061, 0x2062])
_LONGEST_ROW = 1000  # characters. A longer one is part of a table that lays out the page
_LONGEST_HEADING = 300


class _Context(NamedTuple):
    """What an element takes from those around it."""

    look: Look = Look()
    level: int = 0
    kind: str | None = None
    box: int = 0
    slide: int | None = None
    is_link: bool = False  # to a place in the book
    is_item: bool = False  # of a list
    is_one_line: bool = False  # in a heading or a row of a table
    keeps_lines: bool = False


def read_blocks(root: Element, style_sheets: Iterable[str] = ()) -> list[Block]:
    main = main_part(root)
    reader = _Reader(StyleSheet([*style_sheets, *(style.text or "" for style in root.iter("style"))]), main is not None)
    reader.read_children(root if main is None else main, _Context())
    reader.end_block()
    return reader.blocks


class _Reader:
    def __init__(self, styles: StyleSheet, is_in_main: bool) -> None:
        self.blocks: list[Block] = []
        self._styles, self._is_in_main = styles, is_in_main
        self._pieces: list[tuple[str, _Context]] = []
        self._anchors: list[str] = []
        self._marker = ""  # the bullet or number of the next block
        self._is_held = False  # a term waits for its definition
        self._boxes = 0

    def read_children(self, element: Element, context: _Context) -> None:
        self._write(element.text, context)
        number = int(start) if (start := element.get("start", "")).isdecimal() and len(start) < 9 else 1
        for child in element:
            if child.tag == "li":
                self._is_held = False
                self._break(context)
                self._marker, number = _marker(element, number), number + 1
            self._read(child, context)
            if child.tag == "li":
                self._marker = ""
            self._write(child.tail, context)

    def _read(self, element: Element, around: _Context) -> None:
        tag, context = element.tag, self._context(element, around)
        # A script may show hidden slides or tabs, which have headings.
        is_hidden = context.look.hidden and not element.xpath(".//h1 | .//h2 | .//h3")
        if is_hidden or is_skipped(element, self._is_in_main) or (context.look.rise and element.find("a") is not None):
            return
        context = context._replace(look=context.look._replace(hidden=False)) if context.look.hidden else context
        if tag in _BLOCKS or tag == "br":
            self._break(around, "\t" if tag in ("td", "th") else " ")
        if anchor := element.get("id") or (tag == "a" and element.get("name")):
            self._anchors.append(anchor)
        if name_of(element) == "math":
            self._write(from_markup(element), context)
        elif tag == "img" and "math" in element.get("class", "") + element.get("src", "")[:80].replace("latex", "math"):
            self._write(f"${element.get('alt', '').strip()}$" if element.get("alt") else "", context)
        else:
            self.read_children(element, context)
        if tag == "dt" and self._pieces and (after := element.getnext()) is not None and after.tag == "dd":
            self._write("" if self._pieces[-1][0].rstrip().endswith(":") else ": ", around)
            self._is_held = True
        elif tag in _BLOCKS and not (around.is_one_line and tag in ("td", "th")):
            self._break(around)

    def _context(self, element: Element, around: _Context) -> _Context:
        tag, context = element.tag, around
        if (look := self._styles.look(element, around.look)) != around.look:
            context = context._replace(look=look)
        if tag == "a":
            return context._replace(is_link=is_local(element.get("href", "")))
        if tag not in _BLOCKS and tag != "body":
            return context
        classes = element.get("class", "").split()
        level = _HEADINGS.get(f"h{element.get('aria-level', 2)}" if element.get("role") == "heading" else tag, 0)
        if level and _BYLINE_CLASSES.isdisjoint(classes) and len(text_of(element)) <= _LONGEST_HEADING:
            context = context._replace(level=level, is_one_line=True)
        elif tag == "tr" and not element.xpath(".//table | .//h1 | .//h2 | .//h3 | .//pre"):
            context = context._replace(is_one_line=len(text_of(element)) < _LONGEST_ROW)
        elif tag in ("li", "dt", "dd", "figure", "caption"):
            context = context._replace(is_item=True)
        elif tag == "pre":
            context = context._replace(keeps_lines=True)
        elif not around.box and (tag in _BOX_TAGS or _BOX_CLASSES.intersection(classes)) and _is_inset(element):
            self._boxes += 1
            context = context._replace(box=self._boxes)
        if kind := marked_kind(element):
            context = context._replace(kind=kind)
        if (slide := element.get("data-prereq-slide", "")).isdecimal():
            context = context._replace(slide=int(slide[:6]))
        return context

    def _write(self, text: str | None, context: _Context) -> None:
        if not text:
            return
        if context.keeps_lines and "\n" in text:
            for index, line in enumerate(text.split("\n")):
                if index:
                    self._break(context)
                self._write(line, context)
            return
        if not context.look.code:
            text = without_tex(text)
        text = script(_SPACE.sub(" ", text if text.isascii() else text.translate(_INVISIBLE)), context.look.rise)
        if not self._pieces or self._pieces[-1][0][-1] in " \t":
            text = text.lstrip()
        if text:
            self._pieces.append((text, context))
            self._is_held = self._is_held and text == ": "

    def _break(self, context: _Context, gap: str = " ") -> None:
        if not (context.is_one_line or self._is_held):
            self.end_block()
        elif self._pieces and self._pieces[-1][0][-1] != "\t":
            last, its_context = self._pieces.pop()
            self._pieces.append((last.rstrip() + gap, its_context))

    def end_block(self) -> None:
        pieces, self._pieces = self._pieces, []
        if not pieces:
            return
        context = pieces[0][1]
        worded = [each for text, each in pieces if any(map(str.isalnum, text))]
        if worded and not context.level and all(each.is_link for each in worded):
            return  # an entry of a table of contents, or "Next"
        text, self._marker = "" if context.level else self._marker, ""
        emphasis: list[Emphasis] = []
        for style, group in groupby(pieces, lambda piece: piece[1].look.emphasis):
            start, text = len(text), text + "".join(piece for piece, _ in group)
            if style and emphasis and emphasis[-1]["style"] == style and text[emphasis[-1]["end"] : start] == " ":
                emphasis[-1]["end"] = len(text)
            elif style:
                emphasis.append({"start": start, "end": len(text), "style": style})
        is_plain = worded and not (context.is_item or context.is_one_line or all(each.look.code for each in worded))
        block = Block(
            text.rstrip(),
            context.level,
            [each for each in emphasis if trim(each, text.replace("\t", " "))],
            self._anchors,
            context.kind,
            context.box,
            size=min(each.look.size for each in worded) if is_plain else 0,
            is_bold=all(each.look.bold for each in worded),
            slide=context.slide,
        )
        self.blocks.append(block)
        self._anchors = []


def _is_inset(element: Element) -> bool:
    """Not so where a page merely wraps its sections in a box."""
    return element.find(".//h1") is None and len(element.findall(".//h2")) < 2


def _marker(parent: Element, number: int) -> str:
    if parent.tag != "ol":
        return "• "
    is_lettered = parent.get("type", "1") in "aA" or "alpha" in parent.get("style", "") + parent.get("class", "")
    return f"({chr(96 + number)}) " if is_lettered and 0 < number < 27 else f"{number}. "
