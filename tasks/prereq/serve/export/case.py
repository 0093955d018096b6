"""A 1EdTech CASE 1.1 package: a document, an item for each concept and resource, and their associations."""

import json
from pathlib import Path

from prereq.serve.export.graph import Graph
from prereq.serve.live import Row


def write_case(graph: Graph, out: Path) -> None:
    changed = {"lastChangeDateTime": graph.created_at.strftime("%Y-%m-%dT%H:%M:%S+00:00")}

    def identity(*names: str) -> Row:
        identifier = graph.identify(*names)
        return {"identifier": identifier, "uri": f"urn:uuid:{identifier}"}

    def association(kind: str, origin: Row, destination: Row) -> Row:
        ends = {"originNodeURI": origin, "destinationNodeURI": destination}
        named = identity(kind, origin["identifier"], destination["identifier"])
        return named | {"associationType": kind} | ends | changed

    document = identity() | {"title": graph.collection}
    links, items, associations = {}, [], []
    for number, item in enumerate(graph.items, 1):
        key = item["level"], item["item"]
        links[key] = identity(*key) | {"title": item["title"]}
        described = {"fullStatement": item["title"], "humanCodingScheme": item["item"], "CFItemType": item["level"]}
        items.append(identity(*key) | described | ({"notes": item["summary"]} if item["summary"] else {}) | changed)
        # CASE tools show only the items that hang from the document.
        associations.append(association("isChildOf", links[key], document) | {"sequenceNumber": number})
    for edge in graph.edges:
        ends = (links[edge["level"], edge[end]] for end in ("prerequisite", "dependent"))
        extensions = {name: edge[name] for name in ("score", "origin", "reasons")}
        associations.append(association("precedes", *ends) | {"extensions": extensions})
    package = {
        "CFDocument": document | {"creator": "prereq", "caseVersion": "1.1", "version": graph.release} | changed,
        "CFItems": items,
        "CFAssociations": associations,
    }
    out.write_text(json.dumps(package, ensure_ascii=False), encoding="utf-8")
