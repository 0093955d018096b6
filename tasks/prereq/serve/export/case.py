"""A 1EdTech CASE 1.1 package: a document, an item for each concept and resource, and their associations."""

from collections import defaultdict
from pathlib import Path

import msgspec

from prereq.core.ids import new_id
from prereq.serve.export.graph import Exported
from prereq.serve.live import Row

_LONGEST_CODE = 80  # what OpenSALT holds of `humanCodingScheme`


def write_case(graph: Exported, out: Path) -> None:
    changed = {"lastChangeDateTime": graph.created_at.strftime("%Y-%m-%dT%H:%M:%S+00:00")}

    def association(kind: str, origin: Row, destination: Row, **more: object) -> Row:
        identity = _identity(new_id(graph.collection, kind, origin["identifier"], destination["identifier"]))
        ends = {"originNodeURI": origin, "destinationNodeURI": destination}
        return {**identity, "associationType": kind, **ends, **changed, **more}

    document = _identity(new_id(graph.collection)) | {"title": graph.collection}
    links = {item["id"]: _identity(item["id"]) | {"title": item["title"]} for item in graph.items}
    # CASE tools show only the items that hang from the document.
    associations = [
        association("isChildOf", link, document, sequenceNumber=number) for number, link in enumerate(links.values(), 1)
    ]
    for edge in graph.edges:
        ends = links[edge["prerequisite_id"]], links[edge["dependent_id"]]
        extensions = {name: edge[name] for name in ("score", "origin", "certainty", "reasons")}
        associations.append(association("precedes", *ends, extensions=extensions))
    lessons = defaultdict(list)
    for row in graph.lessons:
        lessons[row["item_id"]].append(
            {key: each for key, each in row.items() if each is not None and key != "item_id"}
        )
    package = {
        "CFDocument": document | {"creator": "prereq", "caseVersion": "1.1", "version": graph.release} | changed,
        "CFItems": [_describe(item, lessons[item["id"]]) | changed for item in graph.items],
        "CFAssociations": associations,
    }
    out.write_bytes(msgspec.json.encode(package))


def _identity(id: str) -> Row:
    return {"identifier": id, "uri": f"urn:uuid:{id}"}


def _describe(item: Row, lessons: list[Row]) -> Row:
    described = {
        **_identity(item["id"]),
        "fullStatement": item["title"],
        "humanCodingScheme": _code(item["item"], item["id"]),
        "CFItemType": item["level"],
        "extensions": {"name": item["item"], "lessons": lessons},
    }
    return described | ({"notes": item["summary"]} if item["summary"] else {})


def _code(name: str, id: str) -> str:
    """A name that is too long ends in the start of its id, which keeps it apart from others that begin alike."""
    ending = f"… {id[:8]}"
    return name if len(name) <= _LONGEST_CODE else name[: _LONGEST_CODE - len(ending)] + ending
