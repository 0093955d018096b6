"""What differs between the live build's tables and tonight's, as far as the models are concerned."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from prereq.core import lake
from prereq.core.lake_views import create_views
from prereq.learn.training.inputs import TABLES

_RESOURCE = ", ".join(["resource", "title", "text", "series", "position", "stage", *lake.TAXONOMY])

# `kept` has the items of both builds, under their earlier and their later names.
_VIEWS = """
    create table kept as
    select 'concept' as level, old.concept as was, new.concept as name
    from earlier.concepts as old
    join later.concepts as new on coalesce(old.id, old.concept) = coalesce(new.id, new.concept)
    union all
    select 'resource', resource, resource from earlier.resources semi join later.resources using (resource);

    create macro renamed(pairs) as table
    select pairs.* replace (first.name as prerequisite, second.name as dependent)
    from query_table(pairs) as pairs
    join kept as first on first.level = pairs.level and first.was = pairs.prerequisite
    join kept as second on second.level = pairs.level and second.was = pairs.dependent;

    create view earlier.known as
    select level, prerequisite, dependent, label, origin from renamed('earlier.labels') where origin <> 'sampled';
    create view later.known as
    select level, prerequisite, dependent, label, origin from later.labels where origin <> 'sampled';
"""


class Changes:
    """The two builds are the schemas `earlier` and `later`."""

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.connection = connection

    def new_resources(self) -> list[str]:
        query = "select resource from later.resources anti join earlier.resources using (resource) order by all"
        return [name for (name,) in self.connection.execute(query).fetchall()]

    def edits(self) -> int:
        """How many labels, pins and concepts were added or removed. A change counts as both."""
        return (
            self._differing("select * from {}.known where origin = 'given'")
            + self._differing("select resource, concept, label from {}.containment where origin = 'given'")
            + self._concept_edits()
        )

    def needs_training(self) -> bool:
        """Whether there is material or evidence that the earlier scores know nothing of, beyond new resources."""
        evidence = ("click_features", "concept_articles")
        return bool(
            self.count(f"select {_RESOURCE} from earlier.resources except select {_RESOURCE} from later.resources")
            or self.count("from later.concepts anti join kept on level = 'concept' and name = concept")
            or (self._concept_edits() and not self._differing('select action, level, item, "to" from {}.corrections'))
            or any(self._differing(self._shared_columns(table)) for table in evidence)
        )

    def count(self, query: str) -> int:
        return self.connection.execute(f"select count(*) from ({query})").fetchall()[0][0]

    def _concept_edits(self) -> int:
        return self._differing("select concept, description, aliases from {}.concepts")

    def _shared_columns(self, table: str) -> str:
        earlier, later = (self.connection.table(f"{build}.{table}").columns for build in ("earlier", "later"))
        return f"select {', '.join(column for column in later if column in earlier)} from {{}}.{table}"

    def _differing(self, query: str) -> int:
        earlier, later = query.format("earlier"), query.format("later")
        return self.count(f"{earlier} except {later}") + self.count(f"{later} except {earlier}")


@contextmanager
def compared(earlier: Path, later: Path) -> Iterator[Changes]:
    with duckdb.connect() as connection:
        create_views(connection, [earlier], "earlier", only=[*TABLES, "corrections", *lake.TRAINED])
        create_views(connection, [later], "later", only=[*TABLES, "corrections"])
        connection.execute(_VIEWS)
        yield Changes(connection)
