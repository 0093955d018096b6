"""Draws a collection's edges from its labels and its default model's scores."""

from pathlib import Path

import duckdb

from prereq.core import lake
from prereq.core.lake_views import create_views
from prereq.core.settings.edges import EdgeSettings
from prereq.learn.graph.edges import Edge, choose

_EVIDENCE = """
    create table given as from labels where origin = 'given';
    create table likely as select scores.* from scores semi join (from models where is_default) using (level, model);
"""
# In a cycle of given edges, the one that goes is unreviewed and the least likely.
_GIVEN = """
    select prerequisite, dependent, 1.0::double, 'given'
    from given left join likely using (level, prerequisite, dependent)
    where level = $level and label = 1
    order by is_reviewed desc, overall desc nulls last, prerequisite, dependent
"""
_PREDICTED = """
    select prerequisite, dependent, overall::double, 'predicted'
    from likely anti join given using (level, prerequisite, dependent)
    where level = $level and overall >= $threshold
    order by overall desc, prerequisite, dependent
"""
_DENIED = "select prerequisite, dependent from given where level = $level and label = 0"


def draw(name: str, folder: Path, settings: EdgeSettings, out: Path) -> None:
    edges: list[lake.Row] = []
    dropped: list[lake.Row] = []
    with duckdb.connect() as connection:
        create_views(connection, [folder])
        connection.execute(_EVIDENCE)
        for level in ({"level": "concept"}, {"level": "resource"}):
            given = connection.execute(_GIVEN, level).fetchall()
            predicted = connection.execute(_PREDICTED, level | {"threshold": settings.threshold}).fetchall()
            denied = connection.execute(_DENIED, level).fetchall()
            kept, left = choose([Edge(*row) for row in given], [Edge(*row) for row in predicted], denied)
            edges += [edge._asdict() | level for edge in kept]
            dropped += [edge._asdict() | level | {"reason": reason} for edge, reason in left]
    lake.write(out, "edges", name, edges)
    lake.write(out, "dropped_edges", name, dropped)
