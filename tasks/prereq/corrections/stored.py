"""All that the rule needs of a collection, as a run writes it and a release keeps it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path

import duckdb

from prereq.core.rows import Row
from prereq.core.sql import identifier, read_parquet
from prereq.corrections.items import Item, Items
from prereq.corrections.rule import Corrector, Draft
from prereq.corrections.statements import Statement

TABLES = ("source_items", "statements", "draft", "model_lists")
_STATEMENT = [field.name for field in fields(Statement) if field.name != "typed_ids"]
_STATE = ("is_present", "is_spare", "is_remembered", "mentioned_in")


class Stored:
    def __init__(self, collection: str, folder: Path) -> None:
        self.collection = collection
        with duckdb.connect() as connection:

            def read(table: str, columns: str, rest: str = "") -> list[tuple]:
                query = f"select {columns} from {read_parquet([folder / f'{table}.parquet'])} {rest}"
                return connection.execute(query).fetchall()

            self._items: list[Row] = [row for (row,) in read("source_items", "item", "as item")]
            rows = read("statements", ", ".join(map(identifier, _STATEMENT)))
            self.statements = [Statement(**dict(zip(_STATEMENT, row, strict=True))) for row in rows]
            drafted = read("draft", "dependent, prerequisite, score, is_chosen", "order by direct desc, score desc, 2")
            lists = read("model_lists", "concept, needs", "order by concept")
        self.candidates: dict[str, dict[str, float]] = defaultdict(dict)  # each item's likeliest, with their scores
        own: dict[str, dict[str, float]] = defaultdict(dict)
        for after, before, score, is_chosen in drafted:
            self.candidates[after][before] = score
            if is_chosen:
                own[after][before] = score
        # A language model knows the concepts by the names that the sources give them.
        known = sorted((row for row in self._items if row["level"] == "concept"), key=lambda row: row["is_present"])
        ids = {row["name"]: row["id"] for row in known}
        answered = {ids[name]: [ids[each] for each in needs if each in ids] for name, needs in lists if name in ids}
        self.draft = Draft(dict(own), answered)

    def corrector(self, actions: Sequence[Statement]) -> Corrector:
        levels = {level: Items(self.collection, level) for level in ("concept", "resource")}
        for row in self._items:
            identity = {key: row[key] for key in ("level", "id", "names")}
            about = {key: row[key] for key in ("title", "aliases", "description", "origin")}
            levels[row["level"]].add(Item(identity, about, row["name"], **{key: row[key] for key in _STATE}))
        for row in self._items:
            if row["merged_into"]:
                by_id = levels[row["level"]].by_id
                by_id[row["id"]].merged_into = by_id[row["merged_into"]]
        return Corrector(levels["concept"], levels["resource"], self.draft, actions)


def item_row(item: Item) -> Row:
    """A row of `source_items`, of an item that no correction has yet touched."""
    about = {key: item.row.get(key) for key in ("title", "description", "origin")}
    named = {"name": item.name, "names": item.identity["names"]}
    return {
        **{"level": item.level, "id": item.id, "merged_into": item.merged_into and item.merged_into.id},
        **{"aliases": item.row.get("aliases") or item.row.get("also_called"), **about, **named},
        **{key: getattr(item, key) for key in _STATE},
    }


def statement_row(statement: Statement) -> Row:
    return {column: getattr(statement, column) for column in _STATEMENT}
