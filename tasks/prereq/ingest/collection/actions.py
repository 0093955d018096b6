"""Carries out the corrections that change the items: drop, keep, add, rename and merge."""

from prereq.core.lake import Row
from prereq.ingest.collection.items import Item, Items
from prereq.ingest.collection.references import References
from prereq.ingest.collection.statements import Statement
from prereq.text.mentions import Finder
from prereq.text.names import fold


def carry_out(statement: Statement, binding: Row, references: References) -> None:
    action = statement.action
    items = references.at(statement.level or "concept") if action == "add" else references.items(statement, binding, 0)
    if items.level == "resource" and action not in ("drop", "keep"):
        detail = f"A resource can be dropped, kept or pinned. To {action} one, change its file or resources.csv."
        references.report(statement, "resource", "not_followed", detail)
    elif action == "merge":
        _merge_named(statement, binding, references)
    elif action == "add" and statement.first:
        _add(statement, binding, items)
    elif item := references.find(statement, binding, 0):
        _change(statement, binding, item, references)
    else:
        references.complain(statement, binding, 0, None)


def drop_unmentioned(concepts: Items, resources: Items) -> None:
    """A concept that was proposed from dropped resources alone goes with them."""
    dropped = [item.row.get("text") or "" for item in resources if item.is_dropped and item.is_present]
    proposed = [item for item in concepts if item.is_live and item.row["origin"] == "proposed" and not item.is_used]
    if dropped and proposed:
        finder = Finder([[item.name, *item.other_names] for item in proposed])
        kept = [item.row.get(key) or "" for item in resources if item.is_live for key in ("title", "text")]
        for number in set(finder.locate(dropped).item) - set(finder.locate(kept).item):
            proposed[number].is_dropped = True


def _add(statement: Statement, binding: Row, concepts: Items) -> None:
    item = concepts.by_id.get(binding["first_id"]) or next(iter(concepts.called(statement.first)), None)
    # The editor has already shown its spelling and its id, so a near miss lends only its description.
    if item is None or (not item.is_remembered and statement.typed_ids[0] not in ("", item.id)):
        described = {"description": item.row["description"] if item else None}
        item = concepts.create({"concept": statement.first, "origin": "added"} | described, "added")
        item.identity |= described
    binding.update(level="concept", first_id=item.id)
    if not item.is_present and item.merged_into is None:
        item.row["origin"] = "added"
        item.is_present = True
    _keep(item.survivor, statement)


def _change(statement: Statement, binding: Row, item: Item, references: References) -> None:
    level, survivor = item.identity["level"], item.survivor
    is_done = statement.action == "rename" and fold(survivor.name) == fold(statement.second)
    if statement.action != "keep" and item.merged_into and not is_done:
        # Dropping a duplicate or a fragment must not take away the whole.
        detail = f'"{item.name}" is now part of "{survivor.name}", which is left as it is.'
        references.report(statement, level, "not_followed", detail)
    elif statement.action == "drop":
        item.is_dropped = True
    elif statement.action == "keep" and (survivor.is_present or survivor.is_spare):
        _keep(survivor, statement)
    elif not survivor.is_usable:
        references.complain(statement, binding, 0, item)
    elif statement.second:
        _keep(_rename(references.concepts, survivor, statement.second), statement)
    else:
        references.report(statement, level, "blank_name", 'The new name is missing from "to".')


def _keep(item: Item, statement: Statement) -> None:
    item.is_dropped = False
    item.use()
    item.row["confidence"] = 1.0 if item.row.get("origin") == "proposed" else None
    if statement.description:
        item.row["description"] = statement.description


def _rename(concepts: Items, item: Item, name: str) -> Item:
    """Taking another concept's name is a merge. Whichever had the name first keeps its id."""
    other = next((each for each in concepts.called(name) if each.is_live and each is not item), None)
    if other and name not in item.identity["names"]:
        _merge(item, other)
        return other
    if other:
        _merge(other, item)
    item.row["aliases"] = [*item.other_names, item.name]
    concepts.rename(item, name)
    return item


def _merge_named(statement: Statement, binding: Row, references: References) -> None:
    """The first may have been deleted from the list since. Its verdicts pass on all the same."""
    item, into = (references.find(statement, binding, end) for end in (0, 1))
    if item is None or item.survivor.is_dropped:
        references.complain(statement, binding, 0, item)
    elif into is None or not into.survivor.is_usable:
        references.complain(statement, binding, 1, into)
    else:
        into.use()
        _merge(item.survivor, into.survivor)


def _merge(item: Item, into: Item) -> None:
    if item is not into:
        item.merged_into = into
        into.row["aliases"] = [*into.other_names, item.name, *item.other_names]
        for column in ("description", "wikipedia_title"):
            into.row[column] = into.row.get(column) or item.row.get(column)
