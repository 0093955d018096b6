"""Gives a collection's items their lasting ids, and lays its labels and corrections over them."""

from dataclasses import dataclass, replace
from functools import cached_property

from prereq.core import lake
from prereq.core.lake import Row
from prereq.corrections import stored
from prereq.corrections.items import Item
from prereq.corrections.references import References
from prereq.corrections.rule import Corrector, Draft, item_actions
from prereq.corrections.statements import Statement
from prereq.resolve import corrected_tables
from prereq.resolve.editions import Edition
from prereq.resolve.identity import identify_concepts, identify_resources
from prereq.resolve.memory import Memory, as_first_read, binding
from prereq.text.mentions import Finder
from prereq.text.names import fold

Tables = dict[str, list[Row]]
_PASSES = 4


@dataclass(frozen=True)
class Sources:
    collection: str
    concepts: list[Row]
    near_misses: list[Row]
    edition: Edition
    statements: list[Statement]  # labels, and then the rows of reviews/

    @cached_property
    def mentions(self) -> dict[str, set[str]]:
        """The names of the resources that name each proposed concept."""
        proposed, resources = [row for row in self.concepts if row["origin"] == "proposed"], self.edition.rows
        named: dict[str, set[str]] = {row["concept"]: set() for row in proposed}
        if proposed and resources:
            texts = [f"{row.get('title') or ''}.\n{row.get('text') or ''}" for row in resources]
            counts = Finder([[row["concept"], *row["aliases"]] for row in proposed]).count(texts)
            for resource, concept in zip(*counts.nonzero(), strict=True):
                named[proposed[concept]["concept"]].add(resources[resource]["resource"])
        return named


def lay_over(sources: Sources, memory: Memory) -> Tables:
    """Repeats until there is nothing new to remember, so that the next run, from the same files, changes nothing.

    One pass is not always enough: a row may use a name that only a later row gives.
    """
    for _ in range(_PASSES):
        tables = _one_pass(sources, memory)
        before, memory = memory, Memory(tables["identities"], tables["bindings"])
        if memory == before:
            break
    return tables


def _one_pass(sources: Sources, memory: Memory) -> Tables:
    # Concept labels are spelt as their list is, so they need no memory.
    spelt = [row for row in sources.statements if _is_concept_label(row)]
    others = as_first_read([row for row in sources.statements if not _is_concept_label(row)], memory.bindings)
    references = _identify(sources, memory, [row for row in others if row.is_review])
    statements = _as_listed(spelt, references) + [row if row.is_review else _admit(row, references) for row in others]
    source_items = [stored.item_row(item) for item in [*references.concepts, *references.resources]]

    corrector = Corrector(references.concepts, references.resources, Draft({}, {}), item_actions(statements))
    corrected, found = corrector.correct(statements), corrector.references.found
    for item in {item for items in found.values() for item in items if item}:
        item.is_remembered = True
    for item in corrected.items.values():
        item.is_present = item.is_remembered = True
    bound = [_bound(row, found[row]) if row in found else row for row in statements]
    everything = [*references.concepts, *references.resources]
    return corrected_tables.tables(corrector, corrected) | {
        "source_items": source_items,
        "statements": list(map(stored.statement_row, bound)),
        "identities": [_identity(item) for item in everything if item.is_remembered],
        "bindings": list(map(binding, bound[len(spelt) :])),
    }


def _is_concept_label(row: Statement) -> bool:
    return not row.is_review and row.level == "concept" and row.kind == "edge"


def _identify(sources: Sources, memory: Memory, reviews: list[Statement]) -> References:
    earlier = {level: [old for old in memory.identities if old["level"] == level] for level in ("concept", "resource")}
    judged = {key for row in reviews for name in row.names for key in (name.id or fold(name.text), name.typed_id)}
    judged |= {old["id"] for old in earlier["concept"] if not judged.isdisjoint(map(fold, old["names"]))}
    judged |= {old["merged_into"] for old in earlier["concept"] if old["id"] in judged}
    concepts = identify_concepts(sources.collection, sources.concepts, sources.near_misses, earlier["concept"], judged)
    resources = identify_resources(sources.collection, sources.edition, earlier["resource"])
    ids = {item.name: item.id for item in resources if item.is_present or item.is_spare}
    for item in concepts:
        if item.is_present:
            item.mentioned_in = sorted(ids[name] for name in sources.mentions.get(item.name, ()) if name in ids)
    return References(concepts, resources)


def _as_listed(labels: list[Statement], references: References) -> list[Statement]:
    names = {name for label in labels for name in (label.first, label.second)}
    ids = {name: item.id for name in names if (item := references.concepts.find(name)) and item.is_present}
    return [replace(label, first_id=ids.get(label.first, ""), second_id=ids.get(label.second, "")) for label in labels]


def _admit(label: Statement, references: References) -> Statement:
    """Where nothing lists a level, the names in a label sheet make its items. Those in reviews never do."""
    found: list[Item | None] = []
    for place, name in enumerate(label.names):
        items, item = references.items(label, place), None
        if items.is_open and name.text:
            if not (item := items.find(name.text, name.id)) and not items.matches(name.text):
                item = items.create({items.level: name.text, "kind": "listed"}, "labels")
            if item and not (item.is_usable or item.merged_into) and item.identity["origin"] in ("labels", "listed"):
                item.row["origin"] = "labels"
                item.is_present = True
        found.append(item)
    return _bound(label, found)


def _bound(statement: Statement, found: list[Item | None]) -> Statement:
    """With the ids of the items that it was found to mean."""
    first, *others = (item.id if item else name.id for item, name in zip(found, statement.names, strict=True))
    ids = first, ";".join(others) if any(others) else ""
    is_same = ids == (statement.first_id, statement.second_id)
    return statement if is_same else replace(statement, first_id=ids[0], second_id=ids[1])


def _identity(item: Item) -> Row:
    """As it would be read back."""
    row = item.identity | {"is_present": item.is_present}
    return {column: row.get(column) for column in lake.TABLES["identities"]}
