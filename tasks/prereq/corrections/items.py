"""A collection's concepts or resources, past and present, found by id or by any name that they have had."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count

from prereq.core.ids import new_id
from prereq.core.rows import Row
from prereq.text.names import UNINFLECTED, Fit, NameIndex, fold, match_key

# Each suggestion scans the whole list, and a sheet from another collection would ask for thousands.
MAX_SUGGESTIONS = 200
_key = lru_cache(200_000)(match_key)  # the editor indexes the same names after each rename or drop
_FORMER_PLURAL = Fit(UNINFLECTED, is_alias=True, is_respelt=True)


@dataclass(eq=False)
class Item:
    identity: Row  # its row of `identities`
    row: Row  # its row of `concepts` or `resources`
    name: str
    is_present: bool = False
    is_spare: bool = False  # absent, but ready for a sheet that uses it
    is_remembered: bool = True
    is_used: bool = False
    is_dropped: bool = False
    merged_into: "Item | None" = None
    mentioned_in: Sequence[str] = ()  # of a proposed concept: the ids of the resources that name it

    @property
    def id(self) -> str:
        return self.identity["id"]

    @property
    def level(self) -> str:
        return self.identity["level"]

    @property
    def is_live(self) -> bool:
        return self.is_present and not self.is_dropped and self.merged_into is None

    @property
    def is_usable(self) -> bool:
        return (self.is_present or self.is_spare) and not self.is_dropped

    def use(self) -> None:
        """What a correction keeps stays, even if the books no longer suggest it."""
        item = self.survivor
        item.is_present = item.is_remembered = item.is_used = True

    @property
    def survivor(self) -> "Item":
        """What is left of the item after merges."""
        item = self
        while item.merged_into:
            item = item.merged_into
        return item

    @property
    def other_names(self) -> list[str]:
        return [
            name
            for name in (self.row.get("title"), *(self.row.get("aliases") or self.row.get("also_called") or []))
            if name
        ]


@dataclass
class Items:
    """One level's items. Iterating gives those that the sources name, in their order, and then the rest."""

    collection: str
    level: str
    is_open: bool = False  # nothing lists them, so a label sheet may bring in new ones
    by_id: dict[str, Item] = field(default_factory=dict)
    _by_name: dict[str, list[Item]] = field(default_factory=lambda: defaultdict(list))
    _taken: set[str] = field(default_factory=set)
    _hints: dict[str, str] = field(default_factory=dict)

    def __iter__(self) -> Iterator[Item]:
        return iter(self.by_id.values())

    def reserve(self, ids: Iterable[str]) -> None:
        self._taken.update(ids)

    def add(self, item: Item) -> Item:
        self.by_id[item.id] = item
        self._taken.add(item.id)
        self._index(item, [*item.identity["names"], *item.other_names])
        self.rename(item, item.name)
        return item

    def create(self, row: Row, origin: str) -> Item:
        """A new item, which is not yet present. Its name's id may belong to something that once had the name."""
        name = row[self.level]
        ids = (new_id(self.collection, self.level, name, *([str(n)] if n > 1 else [])) for n in count(1))
        id_ = next(id_ for id_ in ids if id_ not in self._taken)
        identity = {"level": self.level, "id": id_, "name": name, "origin": origin, "names": []}
        return self.add(Item(identity, row, name))

    def rename(self, item: Item, name: str) -> None:
        item.name = name
        if name not in item.identity["names"]:
            item.identity["names"] = [*item.identity["names"], name]
        self._index(item, [name])

    def matches(self, text: str) -> list[Item]:
        """The items that fit best, one for each survivor."""
        ranks = {item: self._rank(item, text) for item in self._by_name.get(_key(text), [])}
        best = min(ranks.values(), default=None)
        return list({item.survivor: item for item, rank in reversed(ranks.items()) if rank == best}.values())[::-1]

    def find(self, text: str, *ids: str | None) -> Item | None:
        """By the first of `ids` that is known, or else by name."""
        for id_ in ids:
            if id_ in self.by_id:
                return self.by_id[id_]
        found = self.matches(text)
        return found[0] if len(found) == 1 else None

    def answers_to(self, id_: str, text: str) -> bool:
        """Whether an id and the name beside it agree. If not, somebody copied a row and typed over the name."""
        return id_ in self.by_id and (not text or self.by_id[id_] in self._by_name.get(_key(text), []))

    def called(self, name: str) -> list[Item]:
        """The unmerged items with just this name, live ones first. Case tells symbols such as CO and Co apart."""
        alike = (item for item in self._by_name.get(_key(name), []) if item.merged_into is None)
        same = [item for item in alike if item.name == name or (len(name) > 3 and fold(item.name) == fold(name))]
        return sorted(same, key=lambda item: (not item.is_live, item.name != name))

    def complaint(self, text: str, item: Item | None) -> tuple[str, str]:
        """The kind and the detail of the problem with a name that leads to no live item."""
        if item and item.survivor.is_dropped:
            return "dropped_item", f'"{item.survivor.name}" was dropped by a correction.'
        if not item and not text:
            return "blank_name", f"A {self.level} is missing from the row."
        if not item and (fits := self.matches(text)):
            return (
                "ambiguous_item",
                f'"{text}" fits both "{fits[0].name}" and "{fits[1].name}". Spell it as one of them.',
            )
        if text not in self._hints and len(self._hints) < MAX_SUGGESTIONS:
            nearest = NameIndex(each.name for each in self if each.is_live).nearest(text)
            self._hints[text] = "".join(f' The nearest is "{name}".' for name in nearest)
        cause = f'The {self.level} "{item.name}" is no longer here.' if item else f'No {self.level} is called "{text}".'
        return "unknown_item", cause + self._hints.get(text, "")

    def _index(self, item: Item, names: Iterable[str]) -> None:
        for name in names:
            if item not in (alike := self._by_name[_key(name)]):
                alike.append(item)

    def _rank(self, item: Item, text: str) -> tuple[int, bool, Fit, bool]:
        """As `Fit` ranks, with the names that an item once had before the plurals of today's."""
        key, names = _key(text), [(item.name, False), *((name, True) for name in item.other_names)]
        fit = min((Fit.of(text, *name) for name in names if _key(name[0]) == key), default=_FORMER_PLURAL)
        # A concept that the books have just stopped proposing still outranks another's alias.
        if (item.is_present or (item.is_spare and item.is_remembered)) and fit.closeness < UNINFLECTED:
            return 0, False, fit, not item.is_live
        was_called = item.is_remembered and fold(text) in map(fold, item.identity["names"])
        return 1 if was_called else 2 if item.is_present else 3, not item.is_live, fit, False
