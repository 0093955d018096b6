"""GraphML, for Gephi, yEd, Cytoscape and networkx. It is written as text, since ElementTree is slow."""

from collections.abc import Iterator
from html import escape
from pathlib import Path

from prereq.serve.export.graph import Exported
from prereq.serve.export.markup import legal_in_xml

_KEYS = {
    "node": {"name": "string", "label": "string", "level": "string", "depth": "int"},
    "edge": {"score": "double", "origin": "string", "certainty": "string"},
}


def write_graphml(graph: Exported, out: Path) -> None:
    text = legal_in_xml("\n".join(_lines(graph)))
    # A reader turns a bare carriage return into a newline.
    out.write_bytes(text.replace("\r", "&#13;").encode())


def _lines(graph: Exported) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="utf-8"?>'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    for owner, keys in _KEYS.items():
        for key, kind in keys.items():
            yield f'  <key id="{key}" for="{owner}" attr.name="{key}" attr.type="{kind}"/>'
    yield '  <graph edgedefault="directed">'
    for item in graph.items:
        data = _data(name=item["item"], label=item["title"], level=item["level"], depth=item["depth"])
        yield f'    <node id="{item["id"]}">{data}</node>'
    for edge in graph.edges:
        data = _data(score=edge["score"], origin=edge["origin"], certainty=edge["certainty"])
        yield f'    <edge source="{edge["prerequisite_id"]}" target="{edge["dependent_id"]}">{data}</edge>'
    yield "  </graph>\n</graphml>\n"


def _data(**values: object) -> str:
    return "".join([f'<data key="{key}">{escape(str(value), quote=False)}</data>' for key, value in values.items()])
