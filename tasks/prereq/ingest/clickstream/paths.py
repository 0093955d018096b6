"""Finds the links that lie on a short path between two of a collection's articles."""

import logging

import duckdb

from prereq.core.home import Home
from prereq.core.settings.clickstream import ClickstreamSettings
from prereq.ingest.clickstream import scans, titles
from prereq.ingest.clickstream.months import Partition

# Hubs join nearly all pairs in two steps. So that a large catalogue does not get a row for each pair,
# its indirect paths follow only each article's strongest links.
MAX_EXACT_ARTICLES = 1500
STRONGEST_LINKS = 8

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

log = logging.getLogger(__name__)


def trace(
    database: duckdb.DuckDBPyConnection, home: Home, months: list[Partition], settings: ClickstreamSettings
) -> None:
    """Make the table `links` from `linked` and `nearby`.

    A middle link may lie in another month than its ends, so all ends are found first.
    """
    database.execute(_ENDS, {"skipped": [titles.canonical(title) for title in settings.skip_articles]})
    database.execute("create table starts as select distinct curr as title from links where step = 'first'")
    database.execute("create table ends as select distinct prev as title from links where step = 'last'")
    if len(database.table("starts")) and len(database.table("ends")):
        files = scans.between(database, home, months)
        database.execute(
            f"insert into links select 'middle', * from ({scans.SUMMED}) where prev <> curr", {"files": files}
        )
    database.execute(_DROP_DEAD_ENDS)

    articles = len(database.sql("select distinct article from linked where article is not null"))
    if articles > MAX_EXACT_ARTICLES:
        log.info("With %d articles, indirect paths follow each one's %d strongest links.", articles, STRONGEST_LINKS)
        database.execute(_KEEP_STRONGEST, {"strongest": STRONGEST_LINKS})
