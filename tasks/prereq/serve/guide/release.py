"""One release, read into memory a collection at a time and laid over with the corrections that it lacks."""

import glob
import threading
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from prereq.core.heap import gc_paused
from prereq.core.home import Home
from prereq.core.sql import identifier
from prereq.corrections import edits
from prereq.corrections.needs import Need
from prereq.serve.guide import contents, mentions
from prereq.serve.guide.edited import Edited
from prereq.serve.guide.graph import Graph
from prereq.serve.guide.lookup import list_collections
from prereq.serve.guide.records import Item, Lesson
from prereq.serve.live import open_database
from prereq.text.names import match_key

if TYPE_CHECKING:
    from prereq.serve.search.ranking import Ranker

LEAST_CALL = 0.3  # a pair less likely than this is not worth a learner's notice

_ITEMS = f"select {', '.join(Item.__struct_fields__)} from items where collection = $1 order by depth, item, level"
_LESSONS = f"""
    select item_id, {", ".join(map(identifier, Lesson.__struct_fields__))} from lessons where collection = $1
    order by rank
"""
_WATCH_FIRST = """
    select resource_id, list(concept_id order by reading_order, lesson, start, rank)
    from watch_first
    join (select collection, id as lesson_id, reading_order from resources) using (collection, lesson_id)
    where collection = $1 group by all
"""
_NEEDS = """
    select prerequisite_id, dependent_id, is_edge, score, decided_by, certainty from needs where collection = $1
    order by score desc, prerequisite_id
"""
_SHEETS = "select file from corrections where collection = $1 union select file from reviews where collection = $1"
_REDIRECTS = """
    from (select unnest([old_name, old_id]) as old, id from redirects where collection = $1)
    where old is not null order by all
"""
_FORMER_NAMES = "select unnest([name, title] || names) from read_parquet(?) where is_remembered"
_CLOSE_CALLS = f"""
    select dependent_id, prerequisite_id, score from close_calls
    anti join dropped_edges using (collection, level, prerequisite, dependent)
    where collection = $1 and score >= {LEAST_CALL} and dependent_id = coalesce($2, dependent_id)
    order by score desc, prerequisite
"""


class Release:
    def __init__(self, folder: Path, home: Home | None = None) -> None:
        """`folder` is in today's format. Without a home, the graphs are as they were published."""
        self.connection = open_database(folder / "warehouse.duckdb")
        self.lock = threading.RLock()  # a connection runs one query at a time
        ((self.id, self.created_at),) = self.rows("select id, created_at from release")
        self.collections = list_collections(self.connection)
        self._folder, self._home = folder, home
        self._published: dict[str, Graph] = {}
        self._edited: dict[str, Edited] = {}
        # Each is read when a collection first needs it.
        self.contents, self.mentions = cache(self._read_contents), cache(self._read_mentions)
        self.former_names, self.ranker = cache(self._read_former_names), cache(self._read_ranker)

    def rows(self, query: str, *parameters: object) -> list[tuple[Any, ...]]:
        with self.lock:
            return self.connection.execute(query, parameters).fetchall()

    def graph(self, collection: str) -> Graph:
        return self.edited(collection).graph() if self._home else self.published(collection)

    def published(self, collection: str) -> Graph:
        with self.lock:
            if collection not in self._published:
                with gc_paused():
                    self._published[collection] = self._read(collection)
            return self._published[collection]

    def edited(self, collection: str) -> Edited:
        assert self._home
        if collection not in self._edited:
            taken = {id for (file,) in self.rows(_SHEETS, collection) if (id := edits.id_of(file))}
            tables, folder = self._folder / "collections" / collection, self._home.collections / collection
            self._edited.setdefault(collection, Edited(self.published(collection), tables, folder, taken))
        return self._edited[collection]

    def close_calls(self, collection: str, dependent: str | None = None) -> dict[str, list[tuple[str, float]]]:
        """What each item, or one, may also need, likeliest first."""
        calls = defaultdict(list)
        for after, before, score in self.rows(_CLOSE_CALLS, collection, dependent):
            calls[after].append((before, score))
        return calls

    def _read_contents(self, collection: str) -> contents.Contents:
        return contents.Contents(map(contents.Resource._make, self.rows(contents.QUERY, collection)))

    def _read_mentions(self, collection: str) -> mentions.Mentions:
        return mentions.Mentions(self.rows(mentions.QUERY, collection))

    def _read_ranker(self, collection: str) -> "Ranker":
        from prereq.serve.search.index import open_index
        from prereq.serve.search.ranking import Ranker

        with self.lock:
            connection = self.connection.cursor()
        with connection:
            return Ranker(open_index(self._folder / "collections" / collection, connection))

    def _read_former_names(self, collection: str) -> set[str]:
        """The match keys of all that the collection has ever had."""
        file = self._folder / "collections" / collection / "source_items.parquet"
        return {match_key(name) for (name,) in self.rows(_FORMER_NAMES, glob.escape(str(file))) if name}

    def _read(self, collection: str) -> Graph:
        items = {row[0]: Item(*row) for row in self.rows(_ITEMS, collection)}
        graph = Graph(
            collection,
            self.id,
            items,
            lessons={},
            redirects=dict(self.rows(_REDIRECTS, collection)),
            lists={id: {} for id in items},
            edges={id: {} for id in items},
            watch_first=dict(self.rows(_WATCH_FIRST, collection)),
        )
        for row in self.rows(_LESSONS, collection):
            graph.lessons.setdefault(row[0], []).append(Lesson(*row[1:]))
        for before, after, is_edge, *about in self.rows(_NEEDS, collection):
            graph.lists[after][before] = need = Need(*about)
            if is_edge:
                graph.edges[after][before] = need
        return graph
