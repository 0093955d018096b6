"""Links each concept to an article: by its title, among the titles in the dumps, or else by search."""

from collections.abc import Sequence

import duckdb
import pyarrow as pa

from prereq.core import lake
from prereq.core.home import Home
from prereq.core.settings.clickstream import ClickstreamSettings
from prereq.ingest.clickstream import scans, titles
from prereq.ingest.clickstream.months import Partition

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


def link(
    database: duckdb.DuckDBPyConnection,
    home: Home,
    concepts: Sequence[lake.Row],
    months: list[Partition],
    settings: ClickstreamSettings,
) -> list[lake.Row]:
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
        from prereq.ingest.clickstream import search  # httpx is slow to import, and few homes opt in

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
    return list(rows.values())


def _gather(database: duckdb.DuckDBPyConnection, home: Home, months: list[Partition], stems: set[str]) -> None:
    database.register("stems", pa.table({"title": pa.array(stems, pa.string())}))
    database.execute(
        f"create or replace table nearby as {scans.SUMMED}", {"files": scans.around(database, home, months)}
    )
    database.execute(_CANDIDATES)
