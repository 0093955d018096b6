"""Finds the items that a statement is about, and reports those that cannot be found."""

from dataclasses import dataclass, field

from prereq.core.errors import RejectedError
from prereq.core.lake import Row
from prereq.ingest.collection.items import Item, Items
from prereq.ingest.collection.statements import Statement
from prereq.sheets.problems import problem
from prereq.text.names import fold

_ID_COLUMNS = ("first_id", "second_id")


@dataclass
class References:
    concepts: Items
    resources: Items
    problems: list[Row] = field(default_factory=list)

    def at(self, level: str) -> Items:
        return self.concepts if level == "concept" else self.resources

    def items(self, statement: Statement, binding: Row, end: int) -> Items:
        """The level of the first (0) or the second (1) item."""
        if statement.kind == "lesson":
            return (self.concepts, self.resources)[end]
        return self.at(statement.level or (binding["first_id"] and binding["level"]) or self._level(statement))

    def find(self, statement: Statement, binding: Row, end: int) -> Item | None:
        """The item as it was named, before any merge. The row is bound to it from now on."""
        items, text = self.items(statement, binding, end), (statement.first, statement.second)[end]
        typed_id = statement.typed_ids[end]
        item = items.find(text, typed_id if items.answers_to(typed_id, text) else None, binding[_ID_COLUMNS[end]])
        if item:
            item.is_remembered = True
            binding[_ID_COLUMNS[end]] = item.id
            binding["level"] = binding["level"] if end else items.level
        return item

    def use_both(self, statement: Statement, binding: Row) -> tuple[Item, Item] | None:
        """The two items as they were named, if both lead to live ones."""
        first, second = (self.find(statement, binding, end) for end in (0, 1))
        is_usable = [bool(item and item.survivor.is_usable) for item in (first, second)]
        for end, item in enumerate((first, second)):
            if not is_usable[end]:
                self.complain(statement, binding, end, item)
        if not (first and second and all(is_usable)):
            return None
        first.use()
        second.use()
        return first, second

    def complain(self, statement: Statement, binding: Row, end: int, item: Item | None) -> None:
        items = self.items(statement, binding, end)
        text = (statement.first, statement.second)[end] or statement.typed_ids[end]
        self.report(statement, items.level, *items.complaint(text, item))

    def report(self, statement: Statement, level: str, kind: str, detail: str) -> None:
        pair = {"prerequisite": statement.first, "dependent": statement.second} if statement.kind == "edge" else {}
        named = {key: name or None for key, name in pair.items()}
        self.problems.append(problem(kind, detail, statement.file, statement.row_number, level=level, **named))

    def _level(self, statement: Statement) -> str:
        """Where the names fit both levels equally, the concepts are meant."""
        ends = 2 if statement.kind in ("edge", "merge") else 1
        named = list(zip((statement.first, statement.second), statement.typed_ids, strict=True))[:ends]
        as_concepts, as_resources = (
            sum(_fit(items, text, id_) for text, id_ in named) for items in (self.concepts, self.resources)
        )
        if statement.kind == "edge" and as_concepts == as_resources == 4:
            place = f"{statement.file}: row {statement.row_number}"
            raise RejectedError(f'{place}: both names are concepts and resources too. Say which in a "level" column.')
        return "resource" if as_resources > as_concepts else "concept"


def _fit(items: Items, text: str, id_: str) -> int:
    if items.answers_to(id_, text):
        return 3
    found = items.matches(text)
    return bool(found) + any(item.is_present and fold(item.name) == fold(text) for item in found)
