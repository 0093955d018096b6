"""The corrections that change the items: drop, keep, add, rename and merge."""

from prereq.corrections.items import Item, Items
from prereq.corrections.references import References
from prereq.corrections.statements import Statement
from prereq.text.names import fold


def apply_correction(statement: Statement, references: References) -> None:
    action = statement.action
    level = (statement.level or "concept") if action == "add" else references.items(statement).level
    if level == "resource" and action not in ("drop", "keep"):
        detail = f"A resource can be dropped, kept or pinned. To {action} one, change its file or resources.csv."
        references.refuse(statement, detail)
    elif action == "merge":
        _merge_named(statement, references)
    elif action == "add" and statement.first:
        references.found[statement] = [_add(statement, references.concepts)]
    elif item := references.find(statement)[0]:
        item.is_remembered = True
        _change(statement, item, references)
    else:
        references.complain(statement, 0)


def _add(statement: Statement, concepts: Items) -> Item:
    item = concepts.by_id.get(statement.first_id) or next(iter(concepts.called(statement.first)), None)
    # Where the editor has shown another spelling and id, a near miss lends only its description.
    if item is None or (not item.is_remembered and statement.first_id not in ("", item.id)):
        described = {"description": item.row["description"] if item else None}
        item = concepts.create({"concept": statement.first, "origin": "added"} | described, "added")
        item.identity |= described
    if not item.is_present and item.merged_into is None:
        item.row["origin"] = "added"
    _keep(concepts, item.survivor, statement)
    return item


def _change(statement: Statement, item: Item, references: References) -> None:
    items, survivor = references.at(item.level), item.survivor
    is_done = statement.action == "rename" and fold(survivor.name) == fold(statement.second)
    if statement.action != "keep" and item.merged_into and not is_done:
        # Dropping a duplicate or a fragment must not take away the whole.
        references.refuse(statement, f'"{item.name}" is now part of "{survivor.name}", which is left as it is.')
    elif statement.action == "drop":
        item.is_dropped = True
    elif statement.action == "keep" and (survivor.is_present or survivor.is_spare):
        _keep(items, survivor, statement)
    elif not survivor.is_usable:
        references.complain(statement, 0)
    elif statement.second:
        _keep(items, _rename(items, survivor, statement.second), statement)
    else:
        references.refuse(statement, 'The new name is missing from "to".', "blank_name")


def _keep(items: Items, item: Item, statement: Statement) -> None:
    """A concept that comes back to find its name taken joins the one that has it."""
    if not item.is_live and item.level == "concept" and (namesake := _namesake(items, item, item.name)):
        _merge(item, namesake)
        item = namesake
    item.is_dropped = False
    item.use()
    item.row["confidence"] = 1.0 if item.row.get("origin") == "proposed" else None
    if statement.description:
        item.row["description"] = statement.description
    for spare in items.called(item.name):  # which a later row could otherwise bring in beside it
        if spare.is_spare and not spare.is_present and item.level == "concept":
            spare.merged_into = item


def _rename(concepts: Items, item: Item, name: str) -> Item:
    """Taking another concept's name is a merge. Whichever had the name first keeps its id."""
    other = _namesake(concepts, item, name)
    if other and name not in item.identity["names"]:
        _merge(item, other)
        return other
    if other:
        _merge(other, item)
    item.row["aliases"] = [*item.other_names, item.name]
    concepts.rename(item, name)
    return item


def _namesake(concepts: Items, item: Item, name: str) -> Item | None:
    return next((other for other in concepts.called(name) if other.is_live and other is not item), None)


def _merge_named(statement: Statement, references: References) -> None:
    """The first may have been deleted from the list since. Its verdicts pass on all the same."""
    item, into = references.find(statement)
    if item is None or item.survivor.is_dropped:
        references.complain(statement, 0)
    elif into is None or not into.survivor.is_usable:
        references.complain(statement, 1)
    else:
        item.is_remembered = True
        into.use()
        _merge(item.survivor, into.survivor)


def _merge(item: Item, into: Item) -> None:
    if item is not into:
        item.merged_into = into
        into.row["aliases"] = [*into.other_names, item.name, *item.other_names]
        for column in ("description", "wikipedia_title"):
            into.row[column] = into.row.get(column) or item.row.get(column)
