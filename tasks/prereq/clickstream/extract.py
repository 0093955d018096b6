"""Cuts one collection's part out of the dumps: its articles, and the links that lie on a short path between two."""

import logging
from collections.abc import Sequence
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from prereq import lake
from prereq.clickstream import scans, titles
from prereq.clickstream.months import Partition
from prereq.files import scratch
from prereq.home import Home
from prereq.settings.clickstream import ClickstreamSettings

# Hubs join nearly all pairs in two steps. So that a large catalogue does not get a row for each pair,
# its indirect paths follow only each article's strongest links.
MAX_EXACT_ARTICLES = 1500
STRONGEST_LINKS = 8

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
            database.register("linked", _link(database, home, concepts, months, settings))
            _trace(database, home, months, settings)
            for table, query in [("click_articles", _ARTICLES), ("click_links", _LINKS)]:
                found = database.sql(query, params={"name": name}).to_arrow_table()
                tables[table] = found.select(list(TABLES[table])).cast(tables[table].schema)
    for table, data in tables.items():
        data = data.add_column(0, "collection", pa.repeat(name, len(data)))
        pq.write_table(data, out / f"{table}.parquet", compression="zstd")


def _link(
    database: duckdb.DuckDBPyConnection,
    home: Home,
    concepts: Sequence[lake.Row],
    months: list[Partition],
    settings: ClickstreamSettings,
) -> pa.Table:
    """A row per concept. Leaves the tables `candidates`, of titles, and `nearby`, of their links."""
    wiki = months[0].wiki
    stems = {titles.stem(spelling) for concept in concepts for spelling in titles.spellings(concept)}
    _gather(database, home, months, stems)
    candidates = database.table("candidates").fetchall()
    matches = titles.match(concepts, (titles.Candidate(*row) for row in candidates))
    rows = {concept["concept"]: {"concept": concept["concept"], "wiki": wiki} for concept in concepts}
    for concept, (article, origin) in matches.items():
        rows[concept] |= {"article": article, "origin": origin}

    if settings.search:
        from prereq.clickstream import search  # httpx is slow to import, and few homes opt in

        url = settings.search_url.replace("{language}", wiki.removesuffix("wiki").replace("_", "-"))
        for concept, grades in search.relevances(home, url, [name for name in rows if name not in matches]).items():
            if grades:
                rows[concept] |= {
                    "article": next(iter(grades)),
                    "origin": "searched",
                    "related_articles": [title for title, grade in grades.items() if grade == 0.5],
                    "unrelated_articles": [title for title, grade in grades.items() if grade == 0],
                }
        if more := {titles.stem(row["article"]) for row in rows.values() if "article" in row} - stems:
            _gather(database, home, months, stems | more)
    schema = pa.schema(TABLES["click_articles"])
    return pa.Table.from_pylist(list(rows.values()), schema).drop_columns(["article_id", "is_in_dumps"])


def _gather(database: duckdb.DuckDBPyConnection, home: Home, months: list[Partition], stems: set[str]) -> None:
    database.register("stems", pa.table({"title": pa.array(stems, pa.string())}))
    database.execute(f"create or replace table nearby as {_SUMMED}", {"files": scans.around(database, home, months)})
    database.execute(_CANDIDATES)


def _trace(
    database: duckdb.DuckDBPyConnection, home: Home, months: list[Partition], settings: ClickstreamSettings
) -> None:
    """Make the table `links`. A middle link may lie in another month than its ends, so all ends are found first."""
    database.execute(_ENDS, {"skipped": [titles.canonical(title) for title in settings.skip_articles]})
    database.execute("create table starts as select distinct curr as title from links where step = 'first'")
    database.execute("create table ends as select distinct prev as title from links where step = 'last'")
    if len(database.table("starts")) and len(database.table("ends")):
        files = scans.between(database, home, months)
        database.execute(f"insert into links select 'middle', * from ({_SUMMED}) where prev <> curr", {"files": files})
    database.execute(_DROP_DEAD_ENDS)

    articles = len(database.sql("select distinct article from linked where article is not null"))
    if articles > MAX_EXACT_ARTICLES:
        log.info("With %d articles, indirect paths follow each one's %d strongest links.", articles, STRONGEST_LINKS)
        database.execute(_KEEP_STRONGEST, {"strongest": STRONGEST_LINKS})


_SUMMED = "select prev, curr, sum(n)::bigint as n from read_parquet($files) group by prev, curr"

_CANDIDATES = f"""
    create or replace table candidates as
    with stemmed as (
        select *, {scans.STEM.format("prev")} as prev_stem, {scans.STEM.format("curr")} as curr_stem from nearby
    ),
    sides as (
        select prev as title, prev_stem as stem, curr_stem as other, n from stemmed
        union all
        select curr, curr_stem, prev_stem, n from stemmed
    )
    select title, count(distinct case when other <> stem and other in (from stems) then other end), sum(n)
    from sides
    where stem in (from stems)
    group by title
"""

_ENDS = """
    create table links as
    with articles as (select article from linked where article is not null),
    moves as (from nearby where prev <> curr)
    select 'direct' as step, * from moves where prev in (from articles) and curr in (from articles)
    union all
    select 'first', * from moves where prev in (from articles) and not list_contains($skipped::varchar[], curr)
    union all
    select 'last', * from moves where curr in (from articles) and not list_contains($skipped::varchar[], prev)
"""

_DROP_DEAD_ENDS = """
    delete from links
    where step = 'first' and curr not in (select prev from links where step in ('middle', 'last'))
"""

_KEEP_STRONGEST = """
    create or replace table links as
    from links
    qualify step = 'direct' or row_number() over (partition by step, prev order by n desc, curr) <= $strongest
"""

# An id is unique across collections, so dbt joins on it alone. Given `collection` as a key too,
# DuckDB may join two tables on that first, which for one collection is their whole product.
_ID_OF = "hash($name || chr(9) || {})"

_ARTICLES = f"""
    select
        *,
        case when article is not null then {_ID_OF.format("article")} end as article_id,
        coalesce(article in (select title from candidates), false) as is_in_dumps
    from linked
"""

_LINKS = f"select step, {_ID_OF.format('prev')} as prev_id, {_ID_OF.format('curr')} as curr_id, n from links"
