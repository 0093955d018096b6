"""What the explorer shows of a release. Rows are lists, and edges point at item numbers, to keep the page small."""

from dataclasses import dataclass
from typing import Any

from prereq.serve.live import Connection, fetch

_ITEMS = """
    select best.item, best.title, items.summary, items.aliases, best.resource, best.resource_title, best.place,
        best.minutes
    from best_lessons($1, $2) as best
    inner join items on items.collection = $1 and items.level = $2 and items.item = best.item
    order by best.depth, best.item
"""
_EDGES = """
    select prerequisite, dependent, round(score, 2), origin = 'given', list([kind, reason] order by rank)
    from edge_evidence
    where collection = $1 and level = $2
    group by prerequisite, dependent, score, origin
    order by score desc, prerequisite, dependent
"""
_QUALITY = {
    "models": "select model, status, note, is_default from models",
    # JSON has no NaN, which a metric is when a held-out set has one class.
    "metrics": """select model, holdout, pairs, if(isfinite(ap), ap, null) as ap, if(isfinite(auc), auc, null) as auc,
        if(isfinite(f1), f1, null) as f1 from metrics""",
    "calibration": "select model, holdout, band, pairs, mean_score, share_true from calibration",
}


@dataclass(frozen=True)
class Graph:
    collection: str
    level: str
    data: dict[str, Any]
    reasons: list[list[list[str]]]  # for each edge; kept apart because the page reads it only when asked


def read_graphs(connection: Connection) -> list[Graph]:
    found = connection.execute("select distinct collection, level from items order by collection, level").fetchall()
    return [_read_graph(connection, collection, level) for collection, level in found]


def _read_graph(connection: Connection, collection: str, level: str) -> Graph:
    scope = [collection, level]
    items = connection.execute(_ITEMS, scope).fetchall()
    edges = connection.execute(_EDGES, scope).fetchall()
    number = {item[0]: place for place, item in enumerate(items)}
    data: dict[str, Any] = {
        "items": items,
        "edges": [[number[before], number[after], score, is_given] for before, after, score, is_given, _ in edges],
    }
    for name, query in _QUALITY.items():
        data[name] = fetch(connection, f"{query} where collection = $1 and level = $2 order by all", scope)
    return Graph(collection, level, data, [edge[-1] for edge in edges])
