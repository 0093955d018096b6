"""A collection's items and edges, as the graph formats need them."""

from dataclasses import dataclass
from datetime import datetime

from prereq.serve.live import Connection, Row, fetch

_ITEMS = "select id, level, item, title, summary, depth from items where collection = ? order by level, depth, item"
_LESSONS = """
    select item_id, resource_id, resource_title, place, page, last_page, printed_page, start, "end", url
    from lessons where collection = ? order by rank
"""
_EDGES = """
    select prerequisite_id, dependent_id, score, origin, certainty, list(reason order by rank) as reasons
    from edge_evidence where collection = ?
    group by level, prerequisite, dependent, prerequisite_id, dependent_id, score, origin, certainty
    order by level, prerequisite, dependent
"""


@dataclass(frozen=True)
class Exported:
    collection: str
    release: str
    created_at: datetime
    items: list[Row]
    edges: list[Row]
    lessons: list[Row]


def read_graph(connection: Connection, collection: str) -> Exported:
    ((release, created_at),) = connection.execute("select id, created_at from release").fetchall()
    tables = (fetch(connection, query, [collection]) for query in (_ITEMS, _EDGES, _LESSONS))
    return Exported(collection, release, created_at, *tables)
