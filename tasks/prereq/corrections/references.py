"""Finds the items that a statement is about, and reports those that cannot be found."""

from collections import defaultdict
from dataclasses import dataclass, field

from prereq.core.errors import RejectedError
from prereq.core.rows import Row
from prereq.corrections.items import Item, Items
from prereq.corrections.statements import Statement
from prereq.sheets.problems import problem
from prereq.text.names import fold


@dataclass
class References:
    concepts: Items
    resources: Items
    # What each statement's names were found to mean, before any merge, and what stood in its way.
    found: dict[Statement, list[Item | None]] = field(default_factory=dict)
    problems: dict[Statement, list[Row]] = field(default_factory=lambda: defaultdict(list))

    def at(self, level: str) -> Items:
        return self.concepts if level == "concept" else self.resources

    def item(self, id: str) -> Item | None:
        return self.concepts.by_id.get(id) or self.resources.by_id.get(id)

    def items(self, statement: Statement, place: int = 0) -> Items:
        """The level of the statement's name at this place."""
        if statement.kind == "lesson":
            return (self.concepts, self.resources)[place]
        first = self.item(statement.first_id)
        return self.at(statement.level or (first.level if first else self._guess_level(statement)))

    def find(self, statement: Statement) -> list[Item | None]:
        """An item for each of its names."""
        found = self.found[statement] = []
        for place, name in enumerate(statement.names):
            items = self.items(statement, place)
            typed_id = name.typed_id if name.typed_id and items.answers_to(name.typed_id, name.text) else None
            found.append(items.find(name.text, typed_id, name.id))
        return found

    def complain(self, statement: Statement, place: int) -> None:
        """Of a name that `find` has led to no usable item."""
        items, name = self.items(statement, place), statement.names[place]
        complaint = items.complaint(name.text or name.typed_id or name.id, self.found[statement][place])
        self.problems[statement].append(reported(statement, items.level, *complaint))

    def refuse(self, statement: Statement, detail: str, kind: str = "not_followed") -> None:
        self.problems[statement].append(reported(statement, self.items(statement).level, kind, detail))

    def _guess_level(self, statement: Statement) -> str:
        """Where the names fit both levels equally, the concepts are meant."""
        as_concepts, as_resources = (
            sum(_fit(items, name.text, name.typed_id) for name in statement.names)
            for items in (self.concepts, self.resources)
        )
        if statement.kind == "edge" and as_concepts == as_resources == 4:
            place = f"{statement.file}: row {statement.row_number}"
            raise RejectedError(f'{place}: both names are concepts and resources too. Say which in a "level" column.')
        return "resource" if as_resources > as_concepts else "concept"


def reported(statement: Statement, level: str, kind: str, detail: str) -> Row:
    """A row of `sheet_problems`."""
    pair = {"prerequisite": statement.first, "dependent": statement.second} if statement.kind == "edge" else {}
    named = {key: name or None for key, name in pair.items()}
    return problem(kind, detail, statement.file, statement.row_number, level=level, **named)


def _fit(items: Items, text: str, id_: str) -> int:
    """A dropped concept still fits, or a second `drop` would take the section of its name."""
    if items.answers_to(id_, text):
        return 3
    found = items.matches(text)
    return bool(found) + any((item.is_present or item.is_dropped) and fold(item.name) == fold(text) for item in found)
