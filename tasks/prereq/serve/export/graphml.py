"""GraphML, for Gephi, yEd, Cytoscape and networkx."""

import re
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from prereq.serve.export.graph import Graph

_KEYS = {
    "node": {"name": "string", "label": "string", "level": "string", "depth": "int"},
    "edge": {"score": "double", "origin": "string"},
}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_graphml(graph: Graph, out: Path) -> None:
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    for owner, keys in _KEYS.items():
        for key, kind in keys.items():
            SubElement(root, "key", {"id": key, "for": owner, "attr.name": key, "attr.type": kind})
    body = SubElement(root, "graph", edgedefault="directed")
    # A node's id must be an XML token, which most names are not.
    for item in graph.items:
        node = SubElement(body, "node", id=graph.identify(item["level"], item["item"]))
        _describe(node, name=item["item"], label=item["title"], level=item["level"], depth=item["depth"])
    for edge in graph.edges:
        source, target = (graph.identify(edge["level"], edge[end]) for end in ("prerequisite", "dependent"))
        _describe(SubElement(body, "edge", source=source, target=target), score=edge["score"], origin=edge["origin"])
    indent(root)
    # A reader turns a bare carriage return into a newline.
    out.write_bytes(tostring(root, encoding="utf-8", xml_declaration=True).replace(b"\r", b"&#13;"))


def _describe(element: Element, **values: object) -> None:
    for key, value in values.items():
        SubElement(element, "data", key=key).text = _NOT_IN_XML.sub("\ufffd", str(value))
