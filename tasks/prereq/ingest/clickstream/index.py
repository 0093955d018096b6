"""A month's links between numbered titles, so that a change to a collection need not read any month's text again.

It is built when a collection first asks for the month, and lies in the month's folder.
"""

import logging
import shutil
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prereq.core.cache import cached
from prereq.core.code import code_digest
from prereq.core.home import Home
from prereq.core.manifest import Partition
from prereq.core.sql import read_parquet
from prereq.core.threads import parallel_map

# A title without case, accents and qualifier: Poincaré_(crater) has the stem poincare.
STEM = "lower(strip_accents(if(suffix({0}, ')'), split_part({0}, '_(', 1), {0})))"

# A red link of 2015 leads to no article. No title starts in lower case, so `other` cannot be an article.
_ROWS = """
    create or replace view month_rows as
    select prev, curr, n, starts_with(prev, 'other-') or prev = 'other' as is_outside
    from {}
    where type is distinct from 'redlink'
"""
# `id` is the same in every month. A title's number is its place in this month's table.
_TITLES = f"""
    with sides as (
        select curr as title, n from month_rows
        union all
        select prev, n from month_rows where not is_outside
    ),
    titles as (select hash(title) as id, first(title) as title, sum(n::double) as clicks from sides group by id)
    select *, hash({STEM.format("title")}) as stem_id from titles order by id
"""
_LINKS = "select hash(prev) as prev, hash(curr) as curr, n from month_rows where not is_outside and prev <> curr"
_BATCH_ROWS = 1 << 17  # so that a batch stays in the processor's cache

log = logging.getLogger(__name__)


class Index:
    """Its files are memory-mapped, so only the columns and rows that a query touches are read."""

    def __init__(self, database: duckdb.DuckDBPyConnection, home: Home, month: Partition) -> None:
        digest = code_digest("ingest/clickstream/index.py")
        self._folder = cached(month.folder(home) / f"index-{digest}", partial(_build, database, home, month))

    def titles(self, stem_ids: pa.ChunkedArray) -> pa.Table:
        titles = self._open("titles")
        return titles.filter(pc.is_in(titles["stem_id"], stem_ids))

    def around(self, ids: pa.ChunkedArray) -> pa.Table:
        """The links with one of these titles at either end."""
        chosen = self._mask(ids)
        return self._select(lambda prev, curr: np.flatnonzero(chosen.take(prev) | chosen.take(curr)))

    def between(self, start_ids: pa.ChunkedArray, end_ids: pa.ChunkedArray) -> pa.Table:
        starts, ends = self._mask(start_ids), self._mask(end_ids)

        def rows(prev: np.ndarray, curr: np.ndarray) -> np.ndarray:
            leaving = np.flatnonzero(starts.take(prev))
            return leaving[ends.take(curr[leaving])]

        return self._select(rows)

    def _mask(self, ids: pa.ChunkedArray) -> np.ndarray:
        """For each title's number, whether it is one of these."""
        present, asked = self._open("titles")["id"].to_numpy(), np.sort(ids.to_numpy())
        first, after = (present.searchsorted(asked, side) for side in ("left", "right"))
        mask = np.zeros(len(present), bool)
        mask[first[first < after]] = True
        return mask

    def _select(self, rows: Callable[[np.ndarray, np.ndarray], np.ndarray]) -> pa.Table:
        links, ids = self._open("links"), self._open("titles")["id"].to_numpy()
        batches = [part.take(rows(part["prev"].to_numpy(), part["curr"].to_numpy())) for part in links.to_batches()]
        found = pa.Table.from_batches(batches, links.schema)
        return pa.table({end: ids[found[end].to_numpy()] for end in ["prev", "curr"]} | {"n": found["n"]})

    def _open(self, table: str) -> pa.Table:
        return pa.ipc.open_file(pa.memory_map(str(self._folder / f"{table}.arrow"))).read_all()


def gather(indexes: Sequence[Index], query: Callable[[Index], pa.Table]) -> pa.Table:
    """The results for all months, concatenated."""
    return pa.concat_tables(parallel_map(query, indexes))


def column(database: duckdb.DuckDBPyConnection, query: str) -> pa.ChunkedArray:
    return database.sql(query).to_arrow_table().column(0)


def _build(database: duckdb.DuckDBPyConnection, home: Home, month: Partition, out: Path) -> None:
    log.info("Indexing the %s clickstream of %s", month.wiki, month.month)
    for outdated in month.folder(home).glob("index-*"):
        if outdated.name != out.name:
            shutil.rmtree(outdated, ignore_errors=True)
    database.execute(_ROWS.format(read_parquet(sorted(month.folder(home).glob("*.parquet")))))
    titles = database.sql(_TITLES).to_arrow_table().combine_chunks()
    links = database.sql(_LINKS).to_arrow_table(_BATCH_ROWS)
    numbered = pa.table({end: pc.index_in(links[end], titles["id"]) for end in ["prev", "curr"]} | {"n": links["n"]})
    for name, table in {"titles": titles, "links": numbered}.items():
        with pa.ipc.new_file(str(out / f"{name}.arrow"), table.schema) as writer:
            writer.write_table(table)
