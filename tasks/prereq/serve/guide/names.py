"""Finds the item that a typed name means. The SQL macro `find_items` and the explorer rank matches alike."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from prereq.core.errors import UserError
from prereq.serve.guide.records import Item, Level
from prereq.text.names import Fit, match_key

if TYPE_CHECKING:
    from prereq.serve.guide.name_search import SearchIndex
    from prereq.serve.search.concepts import Concepts


class _Spelling(NamedTuple):
    text: str
    item: Item
    is_alias: bool


class NotFoundError(UserError):
    """A name or id that nothing has."""


def is_id(text: str) -> bool:
    return bool(re.fullmatch(r"[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}", text))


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
    def __init__(self, collection: str, items: dict[str, Item], redirects: dict[str, str]) -> None:
        self._collection, self._items, self._redirects = collection, items, redirects
        self._indexes: dict[str, dict[str, list[_Spelling]]] = {}

    def matches(self, text: str, level: Level | None = None, prefer: Level = "concept") -> list[Item]:
        """The best fits: exact before folded before uninflected, then at the level preferred, then by its own name."""
        if (item := self._items.get(text)) and level in (None, item.level):
            return [item]

        def distance(spelling: _Spelling) -> tuple[int, bool, Fit]:
            fit = Fit.of(text, spelling.text, spelling.is_alias)
            return fit.closeness, spelling.item.level != prefer, fit

        key = match_key(text)
        fits = [fit for fit in self._index(key[:1]).get(key, []) if level in (None, fit.item.level)]
        best = min(map(distance, fits), default=None)
        found = {fit.item.item: fit.item for fit in fits if distance(fit) == best}
        return [found[name] for name in sorted(found)]

    def find(self, text: str, level: Level | None = None, prefer: Level = "concept") -> Item:
        found = self.matches(text, level, prefer)
        if len(found) > 1:
            raise UserError(f"“{text}” could mean {quoted(item.item for item in found[:10])}. Give one of those.")
        if not found:
            raise self.not_found(text, level)
        return found[0]

    def not_found(self, text: str, level: Level | None = None) -> NotFoundError:
        kind = level or "concept or resource"
        if is_id(text):
            return NotFoundError(f"{self._collection} has no {kind} with that id. It may have been dropped.")
        return NotFoundError(f"{self._collection} has no {kind} called “{text}”. {self._hint(text, level)}")

    def search(self, text: str, level: Level | None = None) -> list[Item]:
        """What `find` would choose from, and then all else that fits."""
        found = [*self.matches(text, level), *self._search_index.search(text)]
        return list({item.id: item for item in found if level in (None, item.level)}.values())

    def _hint(self, text: str, level: Level | None) -> str:
        if titles := list(dict.fromkeys(item.title for item in self.search(text, level)))[:3]:
            return f"Did you mean {quoted(titles)}?"
        return f'To list them: prereq sql "select {level or "concept"} from {level or "concept"}s" --csv'

    def _index(self, initial: str) -> dict[str, list[_Spelling]]:
        """The spellings with one initial, by their uninflected form. To index them all would slow every command."""
        if initial not in self._indexes:
            index = defaultdict(list)
            for spelling in self._by_initial.get(initial, []):
                index[match_key(spelling.text)].append(spelling)
            self._indexes[initial] = index
        return self._indexes[initial]

    @cached_property
    def _by_initial(self) -> dict[str, list[_Spelling]]:
        names = [(item.item, item, False) for item in self._items.values()]
        names += [(name, item, True) for item in self._items.values() for name in other_names(item)]
        names += [(old, self._items[id], True) for old, id in self._redirects.items() if id in self._items]
        groups = defaultdict(list)
        for entry in map(_Spelling._make, names):
            name = entry.text
            groups[name[0].lower() if name.isascii() and name[:1].isalnum() else match_key(name)[:1]].append(entry)
        return groups

    @cached_property
    def concepts(self) -> "Concepts":
        from prereq.serve.search.concepts import Concepts

        return Concepts(self._items.values())

    @cached_property
    def _search_index(self) -> "SearchIndex":
        from prereq.serve.guide.name_search import SearchIndex

        return SearchIndex({item.id: [item.item, *other_names(item)] for item in self._items.values()}, self._items)
