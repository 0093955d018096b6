"""What differs between the live build's tables and tonight's, as far as the models are concerned."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from prereq.core import lake
from prereq.core.lake_views import create_views

_RESOURCE = "resource, title, text, series, position, stage, subject, grade, subtopic"
_CLICKS = ("click_features", "concept_articles")
_COMPARED = ("concepts", "resources", "placements", "source_items", "statements", *_CLICKS)
# The items that the sources give. What corrections do to them can wait.
_SOURCED = "select level, id, name, description, aliases from {}.source_items where is_present"
_IN_BOTH = "semi join (from kept where level = 'resource') on resource = name"
# A placement follows from the texts, which are compared themselves.
_CHAPTERS = f"""
    select resource, chapter, topic from {{0}}.resources anti join {{0}}.placements using (resource) {_IN_BOTH}
"""
# A new video renumbers `reading_order`, so only the order that it puts the books in is compared.
_BOOK_ORDER = f"""
    select series, rank() over (order by min(reading_order)) from {{}}.resources {_IN_BOTH}
    where kind = 'section' group by series
"""

# `kept` has the items of both builds, under their earlier and their later names.
_VIEWS = """
    create table kept as
    select 'concept' as level, old.concept as was, new.concept as name
    from earlier.concepts as old
    join later.concepts as new on old.id = new.id
    union all
    select 'resource', resource, resource from earlier.resources semi join later.resources using (resource);

    create macro renamed(pairs) as table
    select pairs.* replace (first.name as prerequisite, second.name as dependent)
    from query_table(pairs) as pairs
    join kept as first on first.level = pairs.level and first.was = pairs.prerequisite
    join kept as second on second.level = pairs.level and second.was = pairs.dependent;
"""


class Changes:
    """The two builds are the schemas `earlier` and `later`."""

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.connection = connection

    def new_resources(self) -> list[str]:
        new = f"{_SOURCED.format('later')} except {_SOURCED.format('earlier')}"
        query = f"select resource from later.resources semi join ({new}) using (id) order by all"
        return [name for (name,) in self.connection.execute(query).fetchall()]

    def edits(self) -> int:
        """How many rows of label and review sheets were added or removed. A change counts as both."""
        return self._differing('select action, first_id, second_id, "second", description, reviewer from {}.statements')

    def needs_training(self) -> bool:
        """Whether there is material or evidence that the earlier scores know nothing of, beyond new resources."""
        return bool(
            self.count(f"{_SOURCED.format('earlier')} except {_SOURCED.format('later')}")
            or self._differing(f"{_SOURCED} and level = 'concept'")
            or self._differing(f"select {_RESOURCE} from {{}}.resources {_IN_BOTH}")
            or self._differing(_CHAPTERS)
            or self._differing(_BOOK_ORDER)
            # A correction changes these too. With it they wait for the training that it has put off.
            or (not self.edits() and any(self._differing(f"from {{}}.{table}") for table in _CLICKS))
        )

    def count(self, query: str) -> int:
        return self.connection.execute(f"select count(*) from ({query})").fetchall()[0][0]

    def _differing(self, query: str) -> int:
        earlier, later = query.format("earlier"), query.format("later")
        return self.count(f"({earlier}) except all ({later})") + self.count(f"({later}) except all ({earlier})")


@contextmanager
def compared(earlier: Path, later: Path) -> Iterator[Changes]:
    with duckdb.connect() as connection:
        create_views(connection, [earlier], "earlier", only=[*_COMPARED, *lake.TRAINED])
        create_views(connection, [later], "later", only=_COMPARED)
        connection.execute(_VIEWS)
        yield Changes(connection)
