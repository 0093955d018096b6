"""Parse HTML and XML, with no entity expanded and nothing fetched."""

import re
from typing import TypeAlias

from lxml import etree

from prereq.ingest.textbooks.documents.limits import MAX_DEPTH, MAX_TAGS, UnreadableError, require, too_deep

Element: TypeAlias = etree._Element

_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)  # a browser reads on after these, and lxml would not
_IS_TOO_DEEP = etree.XPath(f"boolean({'/*' * (MAX_DEPTH + 1)})")


def parse_html(text: str) -> Element:
    require(text.count("<"), MAX_TAGS, "holds more than {} tags")
    # Without `huge_tree`, what follows a large inline picture would be dropped in silence.
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(_END.sub("", text).encode(errors="replace") + b"<p></p>", parser)
    return _within_depth(etree.Element("html") if root is None else root)


def parse_xml(data: bytes) -> Element:
    require(data.count(b"<"), MAX_TAGS, "holds more than {} tags")
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise (too_deep() if "depth" in error.msg else UnreadableError(f"is damaged: {error.msg}")) from error
    etree.strip_elements(root, etree.Entity, with_tail=False)
    return _within_depth(root)


def text_of(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def name_of(element: Element) -> str:
    """Its tag, without a namespace."""
    return element.tag.rpartition("}")[2].rpartition(":")[2]


def add(parent: Element, tag: str, text: str | None = None, **attributes: str) -> Element:
    child = etree.SubElement(parent, tag, attributes)
    child.text = text
    return child


def _within_depth(root: Element) -> Element:
    if _IS_TOO_DEEP(root):
        raise too_deep()
    return root
