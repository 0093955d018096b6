"""Finds the changes that are far more often an accident than an edit: a cut sheet, a lost folder, swapped columns."""

from collections.abc import Container, Iterator
from pathlib import Path
from typing import NamedTuple

import duckdb

from prereq.core.lake_views import create_views

_TABLES = (
    "concepts",
    "resources",
    "labels",
    "containment",
    "reviews",
    "label_problems",
    "sections",
    "transcripts",
    "corrections",
)


class Measure(NamedTuple):
    """More than half of something must go, and `fewest` or more, before it looks like an accident."""

    words: str
    before: str  # SQL for what the live build has
    lost: str
    fewest: int


def _fall(words: str, count: str, fewest: int) -> Measure:
    """`count` reads tables as `build.NAME`."""
    before, after = (count.replace("build.", f"{build}.") for build in ("live", "proposed"))
    return Measure(f"lose {words}", before, f"select ({before}) - ({after})", fewest)


def _sheet_rows(table: str, kept: str, level: str) -> str:
    """A row whose item has gone, or that a verdict overrules, is still in its sheet."""
    return f"""
        select (select count(*) from build.{table} where {kept}) + count(*) from build.label_problems
        where kind in ('unknown_item', 'dropped_item', 'overruled')
            and lower(file) not like 'reviews/%' and level = '{level}'
    """


def _contradicted(words: str, rows: str, fewest: int) -> Measure:
    said_yes = f"from live.labels where {rows} and label = 1"
    lost = f"""
        with new as (select level, prerequisite, dependent, label from proposed.labels where {rows}),
        against as (
            select level, prerequisite, dependent from new where label = 0
            union all
            select level, dependent, prerequisite from new where label = 1
        )
        select count(*) from ({said_yes})
        semi join against using (level, prerequisite, dependent)
        anti join (from new where label = 1) using (level, prerequisite, dependent)
    """
    before = f"select count(*) {said_yes}"
    return Measure(f"reverse or deny {words}, as swapped or shuffled columns do", before, lost, fewest)


_LISTED = "select count(*) from live.concepts where origin = 'listed'"
_SHEET = "origin = 'given' and not is_reviewed"
_MEASURES = [
    Measure(
        "lose {} listed concepts",
        _LISTED,
        f"""{_LISTED} and lower(concept) not in (
            select lower(unnest(list_append(aliases, concept))) from proposed.concepts where origin = 'listed'
            union all select lower(item) from proposed.corrections where item is not null
        )""",
        3,
    ),
    _fall(
        "{} videos or listed resources",
        "select count(*) from build.resources where kind <> 'section'",
        3,
    ),
    _fall("{} books", "select count(distinct series) from build.resources where kind = 'section'", 2),
    _fall("{} concept labels", _sheet_rows("labels", f"{_SHEET} and level = 'concept'", "concept"), 1),
    _fall("{} resource labels", _sheet_rows("labels", f"{_SHEET} and level = 'resource'", "resource"), 1),
    _fall("{} rows of resource_concepts", _sheet_rows("containment", "origin = 'given'", "containment"), 5),
    _fall(
        "{} verdicts",
        """select (select count(*) from build.reviews) + count(*) from build.label_problems
        where lower(file) like 'reviews/%' and row_number is not null""",
        10,
    ),
    _fall("{} corrections", "select count(*) from build.corrections", 10),
    _contradicted("{} labels", _SHEET, 2),
    _contradicted("{} verdicts", "is_reviewed", 10),
]


# A list saved from `prereq sql` with no `where collection` has the concepts of every collection.
_FOREIGN = """
    select others.collection, count(*) from proposed.concepts as new
    join others.concepts as others using (concept, description)
    where new.origin = 'listed' and new.concept not in (select concept from live.concepts)
        and others.collection <> new.collection and exists (from live.concepts where origin = 'proposed')
    group by others.collection having count(*) >= 5 order by all
"""


def losses(live: Path, proposed: Path, unreadable: dict[str, str], known: Container[str] = ()) -> list[str]:
    """What publishing the proposed tables would do.

    `unreadable` has the reason for each file that could not be read, and `known` those that could not before either.
    """
    with duckdb.connect() as connection:
        create_views(connection, [live], "live", only=_TABLES)
        create_views(connection, [proposed], "proposed", only=_TABLES)
        create_views(connection, live.parent.iterdir(), "others", only=["concepts"])
        foreign = [
            f"list {count:,} concepts of {other} here" for other, count in connection.execute(_FOREIGN).fetchall()
        ]
        return [*_measured(connection), *_unread(connection, unreadable, known), *foreign] or list(_emptied(connection))


def _measured(connection: duckdb.DuckDBPyConnection) -> Iterator[str]:
    for measure in _MEASURES:
        ((before, lost),) = connection.execute(f"select ({measure.before}), ({measure.lost})").fetchall()
        if lost >= measure.fewest and lost > before / 2:
            yield measure.words.format(f"{lost:,} of {before:,}")


def _unread(connection: duckdb.DuckDBPyConnection, unreadable: dict[str, str], known: Container[str]) -> Iterator[str]:
    with_text = "select file from {0}.sections union select file from {0}.transcripts"
    before, after = (
        {file for (file,) in connection.execute(with_text.format(at)).fetchall()} for at in ("live", "proposed")
    )
    # A book that is gone while a new one cannot be read was most likely replaced by it.
    new = sorted(file for file in unreadable.keys() - before if _is_book(file) and file not in known)
    if lost := sorted(file for file in before - after if file in unreadable or (new and _is_book(file))):
        more = f" and {len(lost) - 1:,} more files" if len(lost) > 1 else ""
        reason = unreadable.get(lost[0]) or unreadable[new[0]]
        yield f"lose the text of {lost[0]}{more} ({reason.rstrip('.')})"


def _is_book(file: str) -> bool:
    return file.lower().startswith("textbooks/")


def _emptied(connection: duckdb.DuckDBPyConnection) -> Iterator[str]:
    items = "(select count(*) from {0}.concepts) + (select count(*) from {0}.resources)"
    ((before, after),) = connection.execute(f"select {items.format('live')}, {items.format('proposed')}").fetchall()
    if before and not after:
        yield f"lose all {before:,} concepts and resources"
