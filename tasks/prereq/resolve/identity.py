"""Gives today's concepts and resources the ids that they had before."""

import re
from collections.abc import Callable, Container

from prereq.core.lake import Row
from prereq.corrections.items import Item, Items
from prereq.ingest.collection.books import description_of
from prereq.resolve.editions import Edition
from prereq.resolve.matching import Matching
from prereq.text.names import fold, uninflect

_SUGGESTED = ("proposed", "reviews")  # origins that no list stands behind


def identify_concepts(
    collection: str, concepts: list[Row], near_misses: list[Row], identities: list[Row], judged: Container[str]
) -> Items:
    """`judged` has the ids that teachers' rows are about."""
    rows = concepts + near_misses
    items = Items(collection, "concept", is_open=not any(row["origin"] == "listed" for row in concepts))
    matching = _match_concepts(rows, len(concepts), identities, judged)

    def describe(row: int) -> Row:
        return {key: rows[row][key] for key in ("origin", "description", "aliases")}

    for old in _fill(items, rows, identities, matching, describe, lambda row: row >= len(concepts)):
        origin = "proposed" if old.identity["origin"] == "proposed" else "added"
        old.row = {key: old.identity[key] for key in ("description", "aliases")} | {"origin": origin}
        old.is_spare = items.is_open and old.identity["origin"] in _SUGGESTED
        items.add(old)
    _link_merges(items)
    return items


def identify_resources(collection: str, edition: Edition, identities: list[Row]) -> Items:
    rows = edition.rows
    items = Items(collection, "resource", is_open=not rows)
    # A catalogue's row that described a section is not a resource of its own once the section is called otherwise.
    sections = {fold(name): old["id"] for old in identities if old["origin"] == "section" for name in old["names"]}
    notes = {
        n
        for n, row in enumerate(rows)
        if row["kind"] == "listed" and not row["text"] and fold(row["resource"]) in sections
    }
    matching = edition.match(identities, [number for number in range(len(rows)) if number not in notes])

    def describe(row: int) -> Row:
        return edition.described[row] | {"origin": rows[row]["kind"]}

    for old in _fill(items, rows, identities, matching, describe, lambda row: bool(rows[row].get("is_spare"))):
        old.row = {"kind": "listed", "also_called": old.name.split(": ", 1)[1:]}
        items.add(old)
    _link_merges(items)
    for number in sorted(notes):
        section = items.by_id[sections[fold(rows[number]["resource"])]]
        section.row |= description_of(rows[number])
    return items


def _match_concepts(rows: list[Row], shown: int, identities: list[Row], judged: Container[str]) -> Matching:
    """Near misses, which follow the first `shown` rows, take only the identities that are left."""
    matching = Matching(identities, range(len(rows)))

    def name(row: int) -> list[str]:
        return [fold(rows[row]["concept"])] if row < shown else []

    def aliases(row: int) -> list[str]:
        return list(map(fold, rows[row]["aliases"]))

    def stem(row: int) -> list[str]:
        return [_stem(rows[row]["concept"])]

    def is_not_added(old: Row, row: int) -> bool:
        return row < shown and old["origin"] != "added"

    def may_take_over(old: Row, row: int) -> bool:
        """Neither a book nor a language model can merge away what a teacher has judged."""
        return is_not_added(old, row) and not (old["id"] in judged and rows[row]["origin"] == "proposed")

    def is_suggested(old: Row, row: int) -> bool:
        return is_not_added(old, row) and (old["origin"] in _SUGGESTED or rows[row]["origin"] in _SUGGESTED)

    matching.by_key(lambda old: [old["name"]], lambda row: [rows[row]["concept"]], lambda old, row: row < shown)
    matching.by_key(lambda old: [old["id"]], lambda row: [rows[row].get("id")])
    matching.by_key(lambda old: map(fold, old["names"]), name)
    # Only the name in its source lets one concept absorb another. A name that a correction gave is settled by that.
    matching.by_key(lambda old: [fold(old["name"])], aliases, may_take_over, absorbs=True)
    matching.by_key(lambda old: map(fold, old["names"]), aliases, may_take_over)
    matching.by_key(lambda old: map(fold, old["aliases"] or []), name, may_take_over)
    matching.by_key(lambda old: [_stem(old["name"])], stem, is_suggested, absorbs=True)
    matching.by_key(
        lambda old: [fold(old["name"])],
        lambda row: [fold(rows[row]["concept"])],
        lambda old, row: row >= shown and old["origin"] in _SUGGESTED and not old["merged_into"],
    )
    return matching


def _stem(name: str) -> str:
    """Proposals are worded anew by each run: "The Gauss's laws" is "Gauss law"."""
    return uninflect(re.sub(r"^(the|an?) |'s\b", "", fold(name)))


def _fill(
    items: Items,
    rows: list[Row],
    identities: list[Row],
    matching: Matching,
    describe: Callable[[int], Row],
    is_spare: Callable[[int], bool],
) -> list[Item]:
    """Add an item for each row, and return one for each identity that is left."""
    items.reserve(old["id"] for old in identities)
    ids = {}
    for number in matching.rows:
        row, name = dict(rows[number]), rows[number][items.level]
        if old := matching.identity_of.get(number):
            item = items.add(Item(old | {"name": name, "merged_into": None}, row, name))
        else:
            item = items.create(row, "")
        item.identity |= describe(number)
        item.is_spare = is_spare(number)
        item.is_present = not item.is_spare
        item.is_remembered = item.is_present or bool(old)
        ids[number] = item.id
    absorbers = {id_: ids[row] for id_, row in matching.absorbed.items()}
    left = (old for old in identities if old["id"] not in items.by_id)
    return [Item(old | {"merged_into": absorbers.get(old["id"], old["merged_into"])}, {}, old["name"]) for old in left]


def _link_merges(items: Items) -> None:
    for item in items:
        if absorber := item.identity.get("merged_into"):
            item.merged_into = items.by_id[absorber]
            item.merged_into.is_remembered = True
