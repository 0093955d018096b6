"""Reads the terms in a book's own glossary and index."""

import re
from collections.abc import Iterator

from prereq.learn.concepts.vocabulary import name_key
from prereq.learn.concepts.volumes import Passage, Volume
from prereq.text.mentions import unqualified
from prereq.text.scan import Key

_SEPARATOR = re.compile(r"\s*[:\u2014\t]\s*|\s[-\u2013]\s")
_PAGE_NUMBERS = re.compile(r"[,\s.]+\d[\d\s,\u2013-]*(?:ff?\b|$|(?=\D))|,?\s[Ss]ee\s.*")
_NAME = re.compile(r"(?=.*[^\W\d_]{2})[\w\s'\u2019\u2013/+#*.-]+")  # not a symbol or a formula
_LONGEST_TERM = 60  # characters
_SHORTEST_DEFINITION = 3  # words


def glossary(volume: Volume) -> dict[Key, str]:
    """Each term with its entry, or with "" where it is only listed, as under "Key terms"."""
    found = (entry for passage in volume if passage.kind == "glossary" for entry in _entries(passage))
    return {
        key: f"{term[0].upper()}{term[1:]}: {meaning}" if len(meaning.split()) >= _SHORTEST_DEFINITION else ""
        for term, meaning in found
        if len(term) <= _LONGEST_TERM and _NAME.fullmatch(unqualified(term)) and (key := name_key(term))
    }


def index(volume: Volume) -> set[Key]:
    """An entry such as "tree, binary" gives "binary tree"."""
    lines = (line for passage in volume if passage.kind == "index" for line in passage.text.splitlines())
    entries = (entry for line in lines for entry in _PAGE_NUMBERS.split(line) if len(entry) <= _LONGEST_TERM)
    return {name_key(" ".join(reversed(entry.split(",")))) for entry in entries} - {()}


def _entries(passage: Passage) -> Iterator[tuple[str, str]]:
    """A term opens its line, and its type style or a colon or dash parts it from its meaning."""
    emphasis_end = {span["start"]: span["end"] for span in passage.emphasis}
    for line in re.finditer(r"(?m)^\W*(\w.*)$", passage.text):
        if (end := emphasis_end.get(line.start(1))) and end < line.end():
            term, meaning = passage.text[line.start(1) : end], passage.text[end : line.end()]
        else:
            term, meaning, *_ = *_SEPARATOR.split(line[1], maxsplit=1), ""
        for listed in [term] if meaning else re.split(r"[,;\u2022]", term):
            yield listed.strip(" :.-\u2013\u2014"), meaning.strip(" :-\u2013\u2014")
