"""Links each concept to an article: by its title, among the titles in the dumps, or else by search."""

from collections.abc import Sequence

import duckdb
import pyarrow as pa

from prereq.core import lake
from prereq.core.home import Home
from prereq.core.settings.clickstream import ClickstreamSettings
from prereq.ingest.clickstream import titles
from prereq.ingest.clickstream.index import Index, column, gather

_CANDIDATES = """
    create or replace table candidates as
    select id, stem_id, title, sum(clicks) as clicks from monthly_titles group by id, stem_id, title
"""

_NEARBY = "create or replace table nearby as select prev, curr, sum(n)::bigint as n from monthly_links group by all"

_NEIGHBOURS = """
    with pairs as (
        select nearby.prev, nearby.curr, sources.stem_id as prev_stem, targets.stem_id as curr_stem
        from nearby
        inner join candidates as sources on nearby.prev = sources.id
        inner join candidates as targets on nearby.curr = targets.id
        where sources.stem_id <> targets.stem_id
    ),
    sides as (select prev as id, curr_stem as other from pairs union select curr, prev_stem from pairs)
    select title, count(other), clicks from candidates left join sides using (id) group by title, clicks
"""


def link(
    database: duckdb.DuckDBPyConnection,
    home: Home,
    concepts: Sequence[lake.Row],
    wiki: str,
    indexes: Sequence[Index],
    settings: ClickstreamSettings,
) -> list[lake.Row]:
    """A row per concept. Leaves the tables `candidates`, of titles, and `nearby`, of their links."""
    stems = {titles.stem(spelling) for concept in concepts for spelling in titles.spellings(concept)}
    _find_candidates(database, indexes, stems)
    matches = titles.match(concepts, (titles.Candidate(*row) for row in database.sql(_NEIGHBOURS).fetchall()))
    rows = {concept["concept"]: {"concept": concept["concept"], "wiki": wiki} for concept in concepts}
    for concept, (article, origin) in matches.items():
        rows[concept] |= {"article": article, "origin": origin}

    if settings.search:
        from prereq.ingest.clickstream import search  # httpx is slow to import, and few homes opt in

        unmatched = [name for name in rows if name not in matches]
        for concept, grades in search.relevances(home, settings, wiki, unmatched).items():
            if grades:
                rows[concept] |= {
                    "article": next(iter(grades)),
                    "origin": "searched",
                    "related_articles": [title for title, grade in grades.items() if grade == 0.5],
                    "unrelated_articles": [title for title, grade in grades.items() if grade == 0],
                }
        if more := {titles.stem(row["article"]) for row in rows.values() if "article" in row} - stems:
            _find_candidates(database, indexes, stems | more)
    return list(rows.values())


def _find_candidates(database: duckdb.DuckDBPyConnection, indexes: Sequence[Index], stems: set[str]) -> None:
    database.register("stems", pa.table({"stem": pa.array(stems, pa.string())}))
    stem_ids = column(database, "select hash(stem) from stems")
    database.register("monthly_titles", gather(indexes, lambda index: index.titles(stem_ids)))
    database.execute(_CANDIDATES)
    ids = column(database, "select id from candidates")
    database.register("monthly_links", gather(indexes, lambda index: index.around(ids)))
    database.execute(_NEARBY)
