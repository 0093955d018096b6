"""A collection's items and edges, with identifiers that stay the same from release to release."""

import json
import uuid
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from prereq.serve.live import Connection, Row, fetch

_NAMESPACE = uuid.uuid5(uuid.NAMESPACE_URL, "urn:prereq-platform")
_EDGES = """
    select level, prerequisite, dependent, score, origin, list(reason order by rank) as reasons
    from edge_evidence where collection = ? group by all order by level, prerequisite, dependent
"""


@dataclass(frozen=True)
class Graph:
    collection: str
    release: str
    created_at: datetime
    items: list[Row]
    edges: list[Row]

    def identify(self, *names: str) -> str:
        """A UUIDv5 of the collection and these names, and of nothing else."""
        return _identifier(self.collection, *names)


@cache  # an item's is asked for again with each of its edges
def _identifier(*names: str) -> str:
    return str(uuid.uuid5(_NAMESPACE, json.dumps(names)))


def read_graph(connection: Connection, collection: str) -> Graph:
    ((release, created_at),) = connection.execute("select id, created_at from release").fetchall()
    items = fetch(connection, "from items where collection = ? order by level, depth, item", [collection])
    return Graph(collection, release, created_at, items, fetch(connection, _EDGES, [collection]))
