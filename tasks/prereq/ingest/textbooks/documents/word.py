"""A Word document as HTML: its body as it reads with every change accepted, without headers, comments or contents."""

import re
from collections import defaultdict
from functools import cache

from lxml import etree

from prereq.ingest.textbooks.documents.archive import Archive
from prereq.ingest.textbooks.documents.limits import UnreadableError
from prereq.ingest.textbooks.documents.markup import Element, add, name_of, text_of
from prereq.ingest.textbooks.documents.maths import from_markup

_SKIPPED = {"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "instrText", "tblPr", "tcPr", "trPr"}
_SIGNS = {"tab": " ", "noBreakHyphen": "-"}
_CONTENTS_STYLE = re.compile(r"toc ?(\d|heading)|table of figures")
_OFF = ("0", "false", "off")

Properties = dict[str, str]


def from_word(archive: Archive) -> Element:
    package = archive.relations("")
    name = package.get("officeDocument", "word/document.xml")
    if (body := archive.xml(name).find("{*}body")) is None:
        raise UnreadableError("is not a Word document")
    parts = archive.relations(name)
    styles, numbering, notes = (
        archive.xml(parts[part]) if parts.get(part, "") in archive else etree.Element(part)
        for part in ("styles", "numbering", "footnotes")
    )
    root = etree.Element("html")
    if package.get("core-properties", "") in archive:
        add(root, "title", text_of(archive.xml(package["core-properties"]).find("{*}title")))
    _Writer(body.tag.removesuffix("body"), styles, numbering, notes).write(body, add(root, "main"), {})
    return root


class _Writer:
    def __init__(self, namespace: str, styles: Element, numbering: Element, notes: Element) -> None:
        self._w, self._numbering = namespace, numbering
        self._styles = {style.get(f"{namespace}styleId"): style for style in styles.iterfind("{*}style")}
        self._notes = {note.get(f"{namespace}id"): note for note in notes}
        self._defaults = self._properties(styles.find("{*}docDefaults/{*}rPrDefault/{*}rPr"))
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)
        self._style, self._list = cache(self._resolve_style), cache(self._resolve_list)
        self._asides: list[Element] = []  # text boxes and footnotes, which follow their paragraph

    def write(self, source: Element, out: Element, inherited: Properties) -> None:
        for child in source:
            name = name_of(child)
            if name == "t":
                add(out, "span", child.text)
            elif name == "r":
                self._run(child, out, inherited)
            elif name == "p":
                self._paragraph(child, out)
            elif name in ("tbl", "tr", "tc", "br", "cr"):
                self.write(child, add(out, {"tbl": "table", "tc": "td", "cr": "br"}.get(name, name)), {})
            elif name in _SIGNS:
                add(out, "span", _SIGNS[name])
            elif name == "oMath":
                add(out, "var", from_markup(child))
            elif name == "txbxContent":
                self._asides.append(child)
            elif name == "footnoteReference" and child.get(f"{self._w}id") in self._notes:
                self._asides.append(self._notes.pop(child.get(f"{self._w}id")))
            elif name not in _SKIPPED and len(child) and not self._is_contents(child):
                self.write(child, out, inherited)

    def _paragraph(self, source: Element, out: Element) -> None:
        own = self._properties(source.find(f"{self._w}pPr"))
        properties = self._defaults | self._style(own.get("pStyle", "Normal")) | own
        style = properties.get("name", "").lower()
        if _CONTENTS_STYLE.fullmatch(style):
            return
        level = style[-1] if re.fullmatch(r"heading \d", style) else "1" if style == "title" else ""
        if not level and (outline := properties.get("outlineLvl", "9")) in tuple("012345678"):
            level = str(int(outline) + 1)
        marker = self._marker(properties.get("numId", "0"), properties.get("ilvl", "0"))
        paragraph = add(out, f"h{min(level, '6')}" if level else "p")
        if style == "title":
            paragraph.set("class", "title")
        self.write(source, paragraph, properties)
        if marker and text_of(paragraph) and not (level and marker == "•"):
            paragraph.insert(0, span := etree.Element("span", style=paragraph[0].get("style", "")))
            span.text = f"{marker} "
        asides, self._asides = self._asides, []
        for aside in asides:
            self.write(aside, add(out, "aside"), {})

    def _run(self, source: Element, out: Element, inherited: Properties) -> None:
        own = self._properties(source.find(f"{self._w}rPr"))
        properties = inherited | self._style(own.get("rStyle", "")) | own
        if properties.get("vanish", "0") in _OFF:
            self.write(source, add(out, "span", style=_css(properties)), inherited)

    def _properties(self, element: Element | None) -> Properties:
        """Each child's value by its name. The format of the paragraph's mark, and of earlier versions, is left out."""
        found: Properties = {}
        for child in () if element is None else element:
            if (name := name_of(child)) == "numPr":
                found |= self._properties(child)
            else:
                found[name] = child.get(f"{self._w}val") or child.get(f"{self._w}ascii") or "1"
        return found

    def _resolve_style(self, name: str) -> Properties:
        found: Properties = {}
        for _ in range(20):  # styles may be based on each other in a circle
            if (style := self._styles.get(name)) is None:
                break
            own = self._properties(style)
            found = own | self._properties(style.find("{*}pPr")) | self._properties(style.find("{*}rPr")) | found
            name = own.get("basedOn", "")
        return found

    def _resolve_list(self, number: str) -> dict[int, Properties]:
        """The format of each level."""
        lists = self._numbering.iterfind("{*}num")
        own = next((self._properties(each) for each in lists if each.get(f"{self._w}numId") == number), {})
        for abstract in self._numbering.iterfind("{*}abstractNum"):
            if abstract.get(f"{self._w}abstractNumId") == own.get("abstractNumId"):
                return dict(enumerate(map(self._properties, abstract.iterfind("{*}lvl"))))
        return {}

    def _marker(self, number: str, depth: str) -> str:
        """What Word would print before an item or a heading."""
        levels, counts = self._list(number), self._counts[number]
        if depth not in tuple("012345678") or not (own := levels.get(level := int(depth))):
            return ""
        if own.get("numFmt") == "bullet":
            return "•"
        start = own.get("start", "1")
        counts[level] = counts.get(level, (int(start[:6]) if start.isdecimal() else 1) - 1) + 1
        for deeper in [each for each in counts if each > level]:
            del counts[deeper]

        def numeral(found: re.Match[str]) -> str:
            count, form = counts.get(int(found[1]) - 1, 1), levels.get(int(found[1]) - 1, {}).get("numFmt", "")
            return chr((64 if "upper" in form else 96) + count) if "Letter" in form and count < 27 else str(count)

        return re.sub(r"%(\d)", numeral, own.get("lvlText", "")) if "%" in own.get("lvlText", "") else ""

    def _is_contents(self, element: Element) -> bool:
        gallery = element.find("{*}sdtPr/{*}docPartObj/{*}docPartGallery") if name_of(element) == "sdt" else None
        is_entry = name_of(element) == "hyperlink" and element.get(f"{self._w}anchor", "").startswith("_Toc")
        return is_entry or (gallery is not None and gallery.get(f"{self._w}val") == "Table of Contents")


def _css(properties: Properties) -> str:
    size = properties.get("sz", "")
    declared = {
        "font-weight": properties.get("b", "0") not in _OFF and "bold",
        "font-style": properties.get("i", "0") not in _OFF and "italic",
        "font-size": size.isdecimal() and f"{int(size[:4]) / 2}pt",
        "font-family": properties.get("rFonts"),
        "vertical-align": properties.get("vertAlign", "").removesuffix("script"),
    }
    return ";".join(f"{name}:{value}" for name, value in declared.items() if value)
