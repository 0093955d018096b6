"""Finds the links that lie on a short path between two of a collection's articles."""

import logging
from collections.abc import Sequence

import duckdb

from prereq.core.settings.clickstream import ClickstreamSettings
from prereq.ingest.clickstream import titles
from prereq.ingest.clickstream.index import Index, column, gather

# Hubs join nearly all pairs in two steps. So that a large catalogue does not get a row for each pair,
# its indirect paths follow only each article's strongest links.
MAX_EXACT_ARTICLES = 1500
STRONGEST_LINKS = 8

_ENDS = """
    create table links as
    with articles as (select hash(article) from linked where article is not null),
    skipped as (select hash(title) from unnest($skipped::varchar[]) as titles(title))
    select 'direct' as step, * from nearby where prev in (from articles) and curr in (from articles)
    union all
    select 'first', * from nearby where prev in (from articles) and curr not in (from skipped)
    union all
    select 'last', * from nearby where curr in (from articles) and prev not in (from skipped)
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


def trace(database: duckdb.DuckDBPyConnection, indexes: Sequence[Index], settings: ClickstreamSettings) -> None:
    """Make the table `links` from `linked` and `nearby`.

    A middle link may lie in another month than its ends, so all ends are found first.
    """
    database.execute(_ENDS, {"skipped": [titles.canonical(title) for title in settings.skip_articles]})
    starts = column(database, "select distinct curr from links where step = 'first'")
    ends = column(database, "select distinct prev from links where step = 'last'")
    database.register("monthly_links", gather(indexes, lambda index: index.between(starts, ends)))
    database.execute("insert into links select 'middle', prev, curr, sum(n) from monthly_links group by prev, curr")
    database.execute(_DROP_DEAD_ENDS)

    articles = len(database.sql("select distinct article from linked where article is not null"))
    if articles > MAX_EXACT_ARTICLES:
        log.info("With %d articles, indirect paths follow each one's %d strongest links.", articles, STRONGEST_LINKS)
        database.execute(_KEEP_STRONGEST, {"strongest": STRONGEST_LINKS})
