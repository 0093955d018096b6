"""Finds the item that a typed name means. The SQL macro `find_items` and the explorer rank matches alike."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from prereq.core.errors import UserError
from prereq.serve.guide.records import Item, Level
from prereq.text.names import fold, uninflect

if TYPE_CHECKING:
    from prereq.serve.guide.search import SearchIndex

Index = dict[str, list[tuple[Item, bool]]]  # a key: the items that have it, and whether through another name


class NotFoundError(UserError):
    """A name or id that nothing has."""


def quoted(names: Iterable[str]) -> str:
    return ", ".join(f"“{name}”" for name in names)


def other_names(item: Item) -> Iterator[str]:
    if item.title != item.item:
        yield item.title
    # A section is "algebra: 2.1 Fractions", and readers know it as "2.1 Fractions".
    if item.level == "resource" and (in_book := item.item.partition(": ")[2]):
        yield in_book
    yield from item.aliases


class Names:
    """Each index is built when a name first needs it, so that a name spelt rightly waits for the least."""

    def __init__(self, collection: str, items: dict[str, Item], redirects: dict[str, str]) -> None:
        self._collection, self._items, self._redirects = collection, items, redirects

    def matches(self, text: str, level: Level | None = None, prefer: Level = "concept") -> list[Item]:
        """The best fits: exact before folded before uninflected, then at the level preferred, then by its own name."""
        if (item := self._items.get(text)) and level in (None, item.level):
            return [item]
        for candidates in self._candidates(text):
            fits = [
                ((item.level != prefer, is_other), item) for item, is_other in candidates if level in (None, item.level)
            ]
            if fits:
                best = min(distance for distance, _ in fits)
                found = {item.item: item for distance, item in fits if distance == best}
                return [found[name] for name in sorted(found)]
        return []

    def find(self, text: str, level: Level | None = None, prefer: Level = "concept") -> Item:
        found = self.matches(text, level, prefer)
        if len(found) > 1:
            raise UserError(f"“{text}” could mean {quoted(item.item for item in found[:10])}. Give one of those.")
        if not found:
            kind = level or "concept or resource"
            raise NotFoundError(f"{self._collection} has no {kind} called “{text}”. {self._hint(text, level)}")
        return found[0]

    def search(self, text: str, level: Level | None = None) -> list[Item]:
        """What `find` would choose from, and then all else that fits."""
        found = [*self.matches(text, level), *self._search_index.search(text)]
        return list({item.id: item for item in found if level in (None, item.level)}.values())

    def _hint(self, text: str, level: Level | None) -> str:
        if titles := list(dict.fromkeys(item.title for item in self.search(text, level)))[:3]:
            return f"Did you mean {quoted(titles)}?"
        return f'To list them: prereq sql "select {level or "concept"} from {level or "concept"}s" --csv'

    def _candidates(self, text: str) -> Iterator[list[tuple[Item, bool]]]:
        yield self._exact.get(unicodedata.normalize("NFC", text), [])
        yield self._folded.get(fold(text), [])
        yield self._uninflected.get(uninflect(fold(text)), [])

    @cached_property
    def _exact(self) -> Index:
        index = defaultdict(list)
        for item in self._items.values():
            index[unicodedata.normalize("NFC", item.item)].append((item, False))
        return index

    @cached_property
    def _folded(self) -> Index:
        index = _rekeyed(self._exact, fold)
        for item in self._items.values():
            for name in other_names(item):
                index[fold(name)].append((item, True))
        for old, id in self._redirects.items():
            if id in self._items:
                index[fold(old)].append((self._items[id], True))
        return index

    @cached_property
    def _uninflected(self) -> Index:
        return _rekeyed(self._folded, uninflect)

    @cached_property
    def _search_index(self) -> "SearchIndex":
        from prereq.serve.guide.search import SearchIndex

        return SearchIndex({item.id: [item.item, *other_names(item)] for item in self._items.values()}, self._items)


def _rekeyed(index: Index, key: Callable[[str], str]) -> Index:
    rekeyed: Index = defaultdict(list)
    for old, entries in index.items():
        rekeyed[key(old)] += entries
    return rekeyed
