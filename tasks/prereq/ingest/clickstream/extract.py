"""Cuts one collection's part out of the dumps: its articles, and the links that lie on a short path between two."""

import logging
from collections.abc import Sequence
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from prereq.core import lake
from prereq.core.files import scratch
from prereq.core.home import Home
from prereq.core.manifest import Partition
from prereq.core.settings.clickstream import ClickstreamSettings
from prereq.ingest.clickstream import linking, paths
from prereq.ingest.clickstream.index import Index

_TEXT, _ID = pa.string(), pa.uint64()
TABLES = {
    "click_articles": {
        **dict.fromkeys(["concept", "wiki", "article", "origin"], _TEXT),
        "article_id": _ID,
        "is_in_dumps": pa.bool_(),
        **dict.fromkeys(["related_articles", "unrelated_articles"], pa.list_(_TEXT)),
    },
    # step is `direct` between two of the collection's articles; `first`, `middle` or `last` on a longer path.
    "click_links": {"step": _TEXT, "prev_id": _ID, "curr_id": _ID, "n": pa.int64()},
}

# An id is unique across collections, so dbt joins on it alone. Given `collection` as a key too,
# DuckDB may join two tables on that first, which for one collection is their whole product.
_ID_OF = "hash($name, {})"

_ARTICLES = f"""
    select
        *,
        case when article is not null then {_ID_OF.format("hash(article)")} end as article_id,
        coalesce(article in (select title from candidates), false) as is_in_dumps
    from linked
"""

_LINKS = f"select step, {_ID_OF.format('prev')} as prev_id, {_ID_OF.format('curr')} as curr_id, n from links"

log = logging.getLogger(__name__)


def chosen_months(name: str, partitions: Sequence[Partition], settings: ClickstreamSettings) -> list[Partition]:
    """The partitions that a collection's features sum over."""
    allowed = [month for month in partitions if not settings.months or month.month in settings.months]
    loaded = {month.wiki for month in allowed}
    wiki = settings.wikis.get(name, "enwiki" if "enwiki" in loaded else min(loaded, default=""))
    return [month for month in allowed if month.wiki == wiki]


def extract(
    home: Home, name: str, ingested: Path, partitions: Sequence[Partition], settings: ClickstreamSettings, out: Path
) -> None:
    months = chosen_months(name, partitions, settings)
    if partitions and not months:
        log.warning("%s: no loaded dump fits clickstream.months and clickstream.wikis.", name)
    concepts = lake.read(ingested, "concepts") if months else []
    tables = {table: pa.schema(columns).empty_table() for table, columns in TABLES.items()}
    if concepts:
        with (
            scratch(home.cache) as spill,
            duckdb.connect(config={"memory_limit": "2GB", "temp_directory": str(spill)}) as database,
        ):
            database.execute("set preserve_insertion_order = false")
            indexes = [Index(database, home, month) for month in months]
            rows = linking.link(database, home, concepts, months[0].wiki, indexes, settings)
            linked = pa.Table.from_pylist(rows, tables["click_articles"].schema)
            database.register("linked", linked.drop_columns(["article_id", "is_in_dumps"]))
            paths.trace(database, indexes, settings)
            for table, query in [("click_articles", _ARTICLES), ("click_links", _LINKS)]:
                found = database.sql(query, params={"name": name}).to_arrow_table()
                tables[table] = found.select(list(TABLES[table])).cast(tables[table].schema)
    for table, data in tables.items():
        data = data.add_column(0, "collection", pa.repeat(name, len(data)))
        pq.write_table(data, out / f"{table}.parquet", compression="zstd")
