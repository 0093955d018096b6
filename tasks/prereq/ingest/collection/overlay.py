"""Lays labels, verdicts and corrections over a collection's items."""

from dataclasses import dataclass

from prereq.core.corrections import ITEM_ACTIONS
from prereq.core.lake import Row
from prereq.ingest.collection import actions, links
from prereq.ingest.collection.editions import Edition
from prereq.ingest.collection.identity import identify_concepts, identify_resources
from prereq.ingest.collection.items import Item, Items
from prereq.ingest.collection.memory import Memory, complete
from prereq.ingest.collection.references import References
from prereq.ingest.collection.statements import Statement, bind, oldest_first

Tables = dict[str, list[Row]]
_PASSES = 4


@dataclass(frozen=True)
class Sources:
    collection: str
    concepts: list[Row]
    near_misses: list[Row]
    edition: Edition
    labels: list[Statement]
    reviews: list[Statement]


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
    earlier = {level: [old for old in memory.identities if old["level"] == level] for level in ("concept", "resource")}
    concepts = identify_concepts(sources.collection, sources.concepts, sources.near_misses, earlier["concept"])
    resources = identify_resources(sources.collection, sources.edition, earlier["resource"])
    references = References(concepts, resources)

    # Concept labels are spelt as their list is, so they need no memory.
    spelt = [statement for statement in sources.labels if statement.level == "concept" and statement.kind == "edge"]
    others = [statement for statement in sources.labels if statement.level != "concept" or statement.kind != "edge"]
    bindings = bind(others + sources.reviews, memory.bindings)
    labels = _as_listed(spelt, concepts) + list(zip(others, bindings, strict=False))
    history = oldest_first(zip(sources.reviews, bindings[len(others) :], strict=True))

    for statement, binding in labels[len(spelt) :]:
        _admit(statement, binding, references)
    for statement, binding in history:
        if statement.action in ITEM_ACTIONS:
            actions.carry_out(statement, binding, references)
    tables = {
        "given_labels": links.labels(labels, references),
        "given_containment": links.lessons(labels, history, references),
        "reviews": links.verdicts(history, references),
        "corrections": [_typed(each, sequence) for sequence, (each, _) in enumerate(history) if each.is_correction],
    }
    actions.drop_unmentioned(concepts, resources)
    everything = [*concepts, *resources]
    return tables | {
        "concepts": [_concept(item) for item in concepts if item.is_live],
        "resources": [item.row | {"id": item.id, "resource": item.name} for item in resources if item.is_live],
        "redirects": [row for item in everything for row in _redirects(item)],
        "identities": [_identity(item) for item in everything if item.is_remembered],
        "bindings": [complete("bindings", binding) for binding in bindings],
        "sheet_problems": references.problems,
    }


def _as_listed(labels: list[Statement], concepts: Items) -> links.Bound:
    found = {name: concepts.find(name) for name in {name for label in labels for name in (label.first, label.second)}}
    ids = {name: item.id for name, item in found.items() if item and item.is_present}
    return [
        (label, {"level": "concept", "first_id": ids.get(label.first), "second_id": ids.get(label.second)})
        for label in labels
    ]


def _admit(label: Statement, binding: Row, references: References) -> None:
    """Where nothing lists a level, the names in a label sheet make its items. Those in reviews never do."""
    for end, name in enumerate((label.first, label.second)):
        items = references.items(label, binding, end)
        if not items.is_open or not name:
            continue
        if not (item := references.find(label, binding, end)) and not items.matches(name):
            item = items.create({items.level: name, "kind": "listed"}, "labels")
        if item and not item.is_usable and not item.merged_into and item.identity["origin"] in ("labels", "listed"):
            item.row["origin"] = "labels"
            item.is_present = True


def _concept(item: Item) -> Row:
    aliases = [alias for alias in dict.fromkeys(item.other_names) if alias != item.name]
    return item.row | {"id": item.id, "concept": item.name, "aliases": aliases}


def _redirects(item: Item) -> list[Row]:
    survivor = item.survivor
    if not survivor.is_live or not item.is_remembered:
        return []
    old_id = None if item is survivor else item.id
    names = [name for name in item.identity["names"] if old_id or name != item.name]
    return [{"level": item.identity["level"], "old_id": old_id, "old_name": name, "id": survivor.id} for name in names]


def _identity(item: Item) -> Row:
    return complete("identities", item.identity | {"is_present": item.is_present})


def _typed(statement: Statement, sequence: int) -> Row:
    cells = {"action": statement.action, "level": statement.level, "item": statement.first, "to": statement.second}
    return {column: cell or None for column, cell in cells.items()} | links.signed(statement, sequence)
