"""One release, read into memory a collection at a time and laid over with the corrections that it lacks."""

import csv
import gc
import hashlib
import logging
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from prereq.core import corrections
from prereq.core.home import Home
from prereq.serve.guide.editing import Draft
from prereq.serve.guide.graph import Edge, Graph
from prereq.serve.guide.lookup import list_collections
from prereq.serve.guide.records import Item, Lesson
from prereq.serve.live import open_release

log = logging.getLogger(__name__)

LEAST_CALL = 0.3  # a pair less likely than this is not worth a learner's notice

_ITEMS = f"select {', '.join(Item.__struct_fields__)} from items where collection = $1 order by depth, item, level"
_LESSONS = f"select item_id, {', '.join(Lesson.__struct_fields__)} from lessons where collection = $1 order by rank"
# A given pair that a longer chain implies is no edge, but still makes its step confirmed and outlasts that chain.
# Label sheets may list every such pair, so theirs are left out where given pairs already lead there.
_EDGES = """
    with given as (
        from labels anti join dropped_edges using (collection, level, prerequisite, dependent)
        where collection = $1 and origin = 'given' and label = 1
    ),
    indirect as (from given anti join edges using (collection, level, prerequisite, dependent)),
    redundant as (
        select indirect.prerequisite_id, indirect.dependent_id
        from indirect inner join edges using (collection, dependent_id)
        semi join given
            on given.prerequisite_id = indirect.prerequisite_id and given.dependent_id = edges.prerequisite_id
        where edges.origin = 'given' and not indirect.is_reviewed
    )
    select prerequisite_id, dependent_id, score, origin, certainty, is_direct from (
        select *, true as is_direct from edges where collection = $1
        union all by name
        select prerequisite, prerequisite_id, dependent_id, 1.0 as score, 'given' as origin, 'confirmed' as certainty,
            false as is_direct
        from indirect anti join redundant using (prerequisite_id, dependent_id)
    )
    order by score desc, prerequisite, dependent_id
"""
_DENIED = """
    select prerequisite_id, dependent_id from labels where collection = $1 and is_reviewed and label = 0 order by all
"""
_REDIRECTS = """
    from (select unnest([old_name, old_id]) as old, id from redirects where collection = $1)
    where old is not null order by all
"""
_CLOSE_CALLS = f"""
    select dependent_id, prerequisite_id, score from close_calls
    anti join dropped_edges using (collection, level, prerequisite, dependent)
    where collection = $1 and score >= {LEAST_CALL} and dependent_id = coalesce($2, dependent_id)
    order by score desc, prerequisite
"""


class Release:
    def __init__(self, database: Path, home: Home | None = None) -> None:
        """Without a home, the graphs are as they were published."""
        self.connection = open_release(database)
        self.lock = threading.RLock()  # a connection runs one query at a time
        ((self.id, self.created_at),) = self.rows("select id, created_at from release")
        self.collections = list_collections(self.connection)
        self._home = home
        self._published: dict[str, Graph] = {}
        self._corrected: dict[str, tuple[int, Graph]] = {}

    def rows(self, query: str, *parameters: object) -> list[tuple[Any, ...]]:
        with self.lock:
            return self.connection.execute(query, parameters).fetchall()

    def graph(self, collection: str, afresh: bool = False) -> Graph:
        """Looks for new corrections when their folder has changed, or with `afresh`."""
        with self.lock:
            if collection not in self._published:
                with _gc_paused():
                    self._published[collection] = self._read(collection)
            if self._home is None:
                return self._published[collection]
            folder = self._home.collections / collection
            changed = _last_change(folder / corrections.EDITS)
            if afresh or collection not in self._corrected or self._corrected[collection][0] != changed:
                self._corrected[collection] = changed, self._correct(self._published[collection], folder)
            return self._corrected[collection][1]

    def close_calls(self, collection: str, dependent: str | None = None) -> dict[str, list[tuple[str, float]]]:
        """What each item, or one, may also need, likeliest first."""
        calls = defaultdict(list)
        for after, before, score in self.rows(_CLOSE_CALLS, collection, dependent):
            calls[after].append((before, score))
        return calls

    def _read(self, collection: str) -> Graph:
        items = {row[0]: Item(*row) for row in self.rows(_ITEMS, collection)}
        graph = Graph(
            collection,
            self.id,
            items,
            lessons={},
            redirects=dict(self.rows(_REDIRECTS, collection)),
            needs={id: {} for id in items},
            leads_to={id: {} for id in items},
        )
        for row in self.rows(_LESSONS, collection):
            graph.lessons.setdefault(row[0], []).append(Lesson(*row[1:]))
        for before, after, *rest in self.rows(_EDGES, collection):
            graph.needs[after][before] = graph.leads_to[before][after] = Edge(*rest)
        return graph

    def _correct(self, published: Graph, folder: Path) -> Graph:
        if not (saved := corrections.saved(folder)):
            return published
        # Where the disk ignores case, the editor's folder may lie in "Reviews".
        query = "select distinct lower(file) from corrections where collection = ?"
        taken = {file for (file,) in self.rows(query, published.collection)}
        if not (pending := [file for file in saved if file.lower() not in taken]):
            return published
        draft = Draft(published)
        draft.replay(_load(folder, pending))
        draft.keep_apart(self.rows(_DENIED, published.collection))
        return draft.finish(f"{self.id}+{hashlib.sha256(' '.join(pending).encode()).hexdigest()[:12]}", pending)


@contextmanager
def _gc_paused() -> Iterator[None]:
    """Looking for cycles among the rows as they arrive would take a third of the time, and find none."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _last_change(folder: Path) -> int:
    try:
        return folder.stat().st_mtime_ns
    except OSError:
        return 0


def _load(folder: Path, files: list[str]) -> Iterator[corrections.Correction]:
    for file in files:
        try:
            yield from corrections.load(folder, file)
        except (OSError, UnicodeError, csv.Error) as error:  # undone a moment ago, or saved again by a spreadsheet
            log.warning("%s is left to the next run: %s", folder / file, error)
