"""Finds the collection and the items that a command's arguments mean."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from prereq.collection.names import NameIndex
from prereq.errors import UserError
from prereq.warehouse.live import Connection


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

    def find(self, text: str, level: str | None = None, prefer: str = "concept") -> Item:
        """Look at `level` only, or at both with `prefer` first. An exact name outranks every looser match."""
        levels = [level] if level else sorted(["concept", "resource"], key=lambda each: each != prefer)
        query = "select level from items where collection = ? and item = ?"
        exact = self.connection.execute(query, [self.collection, text]).fetchall()
        for each in levels:
            if (each,) in exact:
                return Item(each, text)
        for each in levels:
            names = self._indexes[each].matches(text)
            if len(names) > 1:
                raise UserError(f"“{text}” could mean {quoted(names[:10])}. Give one of those.")
            if names:
                return Item(each, names[0])
        nearest = self._suggest(text, levels)
        hint = f" Did you mean {quoted(nearest)}?" if nearest else ""
        raise UserError(f"{self.collection} has no {' or '.join(levels)} called “{text}”.{hint}")

    def _suggest(self, text: str, levels: list[str]) -> list[str]:
        return NameIndex(title for level, _, title, _ in self._rows if level in levels).nearest(text, 3)

    @cached_property
    def _rows(self) -> list[tuple[str, str, str, list[str]]]:
        query = "select level, item, title, aliases from items where collection = ? order by item"
        return self.connection.execute(query, [self.collection]).fetchall()

    @cached_property
    def _indexes(self) -> dict[str, NameIndex]:
        indexes = {"concept": NameIndex(), "resource": NameIndex()}
        for level, item, title, aliases in self._rows:
            indexes[level].add(item)
            for alias in {title, *aliases} - {item}:
                indexes[level].add_alias(alias, item)
        return indexes
