"""Finds the collection and the items that a command's arguments mean."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from prereq.core.errors import UserError
from prereq.serve.live import Connection
from prereq.text.names import NameIndex, fold

_SPELT_LIKE = """
    select level, item, title, aliases from items
    where collection = $1 and (item = $3 or lower(concat(item, title, array_to_string(aliases, ' '))) like $2)
    order by item
"""
_TITLES = "select level, item, title from items where collection = ? and list_contains(?, level) order by level, item"
_ALIKE = 70  # of 100: a name less like the one typed is no help as a suggestion


def quoted(names: Iterable[str]) -> str:
    return ", ".join(f"“{name}”" for name in names)


def list_collections(connection: Connection) -> list[str]:
    return [name for (name,) in connection.execute("select distinct collection from items order by all").fetchall()]


def find_collection(connection: Connection, text: str | None) -> str:
    """A release with one collection needs no name."""
    names = list_collections(connection)
    if not names:
        raise UserError("The live release has no concepts or resources.")
    if text is None:
        if len(names) > 1:
            raise UserError(f"Choose one with --collection: {quoted(names)}.")
        return names[0]
    if (name := NameIndex(names).find(text)) is None:
        raise UserError(f"There is no collection “{text}”. The live release has {quoted(names)}.")
    return name


@dataclass(frozen=True)
class Item:
    level: str
    name: str


class Catalogue:
    """The items of one collection, by name, title or alias."""

    def __init__(self, connection: Connection, collection: str | None) -> None:
        self.connection = connection
        self.collection = find_collection(connection, collection)

    def levels(self) -> list[str]:
        query = "select distinct level from items where collection = ? order by level"
        return [level for (level,) in self.connection.execute(query, [self.collection]).fetchall()]

    def find(self, text: str, level: str | None = None, prefer: str = "concept") -> Item:
        """Look at `level` only, or at both with `prefer` first. An exact name outranks every looser match."""
        levels = [level] if level else sorted(["concept", "resource"], key=lambda each: each != prefer)
        indexes = self._indexes(text)
        matches = [Item(each, name) for each in levels for name in indexes[each].matches(text)]
        best = [item for item in matches if item.name == text] or matches or self._inflected(text, levels)
        if not best:
            raise UserError(
                f"{self.collection} has no {' or '.join(levels)} called “{text}”. {self._hint(text, levels)}"
            )
        if len(rivals := [item.name for item in best if item.level == best[0].level]) > 1:
            raise UserError(f"“{text}” could mean {quoted(rivals[:10])}. Give one of those.")
        return best[0]

    def _indexes(self, text: str) -> dict[str, NameIndex]:
        """For each level, the items that have the text's plain letters and digits. To index them all is slow."""
        pattern = "%".join(["", *re.findall("[a-z0-9]+", unicodedata.normalize("NFC", text).lower()), ""])
        rows = self.connection.execute(_SPELT_LIKE, [self.collection, pattern, text]).fetchall()
        indexes = {"concept": NameIndex(), "resource": NameIndex()}
        for level, item, title, aliases in rows:
            indexes[level].add(item)
            # A section is "algebra: 2.1 Fractions", and readers know it as "2.1 Fractions".
            in_book = item.partition(": ")[2] if level == "resource" else None
            for alias in filter(None, (title, in_book, *aliases)):
                indexes[level].add_alias(alias, item)
        return indexes

    def _titles(self, levels: list[str]) -> dict[Item, str]:
        rows = self.connection.execute(_TITLES, [self.collection, levels]).fetchall()
        return {Item(level, item): title for level, item, title in rows}

    def _inflected(self, text: str, levels: list[str]) -> list[Item]:
        """The items whose title is the text's plural or singular. Punctuation counts: "C#" is not "C++"."""
        from prereq.text.tokens import words  # brings numpy, which a name spelt rightly should not wait for

        def key(name: str) -> list[object]:
            return [words(part) if part.isalpha() else part for part in fold(name).split()]

        typed = key(text)
        found = [item for item, title in self._titles(levels).items() if key(title) == typed]
        return sorted(found, key=lambda item: levels.index(item.level))

    def _hint(self, text: str, levels: list[str]) -> str:
        from rapidfuzz import fuzz, process

        titles = list(dict.fromkeys(self._titles(levels).values()))
        alike = process.extract(text, titles, scorer=fuzz.WRatio, processor=fold, limit=None, score_cutoff=_ALIKE)
        # WRatio also finds a part of a title, but would rank "Class diagrams" above "Class" for "clas".
        if nearest := process.extract(text, [row[0] for row in alike], scorer=fuzz.ratio, processor=fold, limit=3):
            return f"Did you mean {quoted(row[0] for row in nearest)}?"
        return f'To list them: prereq sql "select {levels[0]} from {levels[0]}s" --csv'
