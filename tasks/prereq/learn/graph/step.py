"""Draws a collection's edges from its labels and its default model's scores."""

from pathlib import Path

import duckdb
import numpy as np
from scipy.sparse import csr_array

from prereq.core import lake
from prereq.core.lake_views import create_views
from prereq.core.pairs import LEVELS, Level
from prereq.core.settings.edges import EdgeSettings
from prereq.learn.graph.edges import Edge, choose
from prereq.learn.graph.paths import choose_paths
from prereq.learn.graph.selection import Chances

_EVIDENCE = """
    create table items as
    select *, row_number() over (partition by level order by name) - 1 as number
    from (
        select 'concept' as level, concept as name from concepts union all select 'resource', resource from resources
    );
    create view known as from labels where origin <> 'sampled';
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
_ITEMS = """
    select name, count(known.dependent)
    from items left join known on known.level = items.level and known.dependent = name and label = 1
    where items.level = $level
    group by number, name
    order by number
"""
# The baseline has nothing to say of a pair that the labels leave open.
_CHANCES = """
    select second.number as dependent, first.number as prerequisite, overall, direct
    from likely
    anti join known using (level, prerequisite, dependent)
    join items as first on first.level = likely.level and first.name = likely.prerequisite
    join items as second on second.level = likely.level and second.name = likely.dependent
    where likely.level = $level and model <> 'rules'
"""
_LIKELY = 0.5


def draw(name: str, folder: Path, settings: EdgeSettings, out: Path) -> None:
    edges: list[lake.Row] = []
    dropped: list[lake.Row] = []
    with duckdb.connect() as connection:
        create_views(connection, [folder], only=["concepts", "resources", "labels", "scores", "models"])
        connection.execute(_EVIDENCE)
        for level in LEVELS:
            kept, left = _choose(connection, level, settings)
            edges += [edge._asdict() | {"level": level, "certainty": _certainty(edge)} for edge in kept]
            dropped += [edge._asdict() | {"level": level, "reason": reason} for edge, reason in left]
    lake.write(out, "edges", name, edges)
    lake.write(out, "dropped_edges", name, dropped)


def _choose(
    connection: duckdb.DuckDBPyConnection, level: Level, settings: EdgeSettings
) -> tuple[list[Edge], list[tuple[Edge, str]]]:
    def rows(query: str, **more: float) -> list[tuple]:
        return connection.execute(query, {"level": level, **more}).fetchall()

    given, denied = [Edge(*row) for row in rows(_GIVEN)], rows(_DENIED)
    if settings.threshold is not None:
        return choose(given, [Edge(*row) for row in rows(_PREDICTED, threshold=settings.threshold)], denied)
    if not (items := rows(_ITEMS)):
        return [], []
    names, known = zip(*items, strict=True)
    dependent, prerequisite, *values = connection.execute(_CHANCES, {"level": level}).fetchnumpy().values()
    chain, direct = (csr_array((each, (dependent, prerequisite)), (len(names), len(names))) for each in values)
    return choose_paths(names, Chances(chain, direct, np.array(known)), given, denied)


def _certainty(edge: Edge) -> str:
    if edge.origin == "given":
        return "confirmed"
    return "likely" if edge.score >= _LIKELY else "doubtful"
