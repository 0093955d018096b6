"""A PowerPoint deck as HTML: each slide's title, its text from top to bottom, and then its speaker notes."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from lxml import etree

from prereq.ingest.textbooks.documents.archive import Archive
from prereq.ingest.textbooks.documents.limits import UnreadableError
from prereq.ingest.textbooks.documents.markup import Element, add, name_of
from prereq.ingest.textbooks.documents.maths import from_markup
from prereq.ingest.textbooks.lines import is_monospaced, is_wordless

_TITLES = ("title", "ctrTitle")
_FURNITURE = ("dt", "ftr", "hdr", "sldNum", "sldImg")
_LONGEST_TITLE, _LONGEST_COVER = 80, 150  # characters


class _Shape(NamedTuple):
    element: Element
    role: str | None  # the type of its placeholder
    top: int
    left: int
    text: str


def from_powerpoint(archive: Archive) -> Element:
    name = archive.relations("").get("officeDocument", "ppt/presentation.xml")
    deck, parts = archive.xml(name), archive.relations(name)
    if (size := deck.find("{*}sldSz")) is None and deck.find("{*}sldIdLst") is None:
        raise UnreadableError("is not a PowerPoint deck")
    height, width = (_number(size, side) or 1 << 40 for side in ("cy", "cx"))
    layout = cache(lambda part: _places(archive.xml(part)) if part in archive else {})
    slides = []
    for number, entry in enumerate(deck.iterfind("{*}sldIdLst/{*}sldId"), 1):
        part = parts.get(_relation(entry, "id"), "a slide")
        slide, related = archive.xml(part), archive.relations(part)
        if slide.get("show") not in ("0", "false"):
            for diagram in list(slide.iter("{*}relIds")):  # SmartArt keeps its text in a part of its own
                if (data := related.get(_relation(diagram, "dm"), "")) in archive:
                    diagram.append(archive.xml(data))
            shapes = _shapes(slide.find("{*}cSld/{*}spTree"), layout(related.get("slideLayout", "")))
            shown = [shape for shape in shapes if shape.top < height and shape.left < width]
            notes = archive.xml(related["notesSlide"]) if related.get("notesSlide", "") in archive else None
            spoken = _shapes(None if notes is None else notes.find("{*}cSld/{*}spTree"), {})
            slides.append((number, shown, [shape for shape in spoken if shape.role == "body"]))
    uses = Counter(text for _, shapes, _ in slides for text in {shape.text for shape in shapes if not shape.role})
    root = etree.Element("html")
    main = add(root, "main")
    for number, shapes, spoken in slides:
        own = [shape for shape in shapes if shape.role or uses[shape.text] < max(3, 0.6 * len(slides))]
        section = add(main, "section", **{"data-prereq-slide": str(number)})
        is_cover = number == slides[0][0] and len(slides) > 1 and _is_cover(own)
        _write_slide(section, own, height, is_cover)
        for shape in spoken:
            _write(section, shape)
    return root


def _write_slide(out: Element, shapes: list[_Shape], height: int, is_cover: bool) -> None:
    title = next((shape for shape in shapes if shape.role in _TITLES), None) or _typed_title(shapes, height, is_cover)
    if title:
        is_divider = is_cover or title.role == "ctrTitle"
        add(out, "h1" if is_divider else "h2", title.text, **({"class": "title"} if is_cover else {}))
    if is_cover:
        out.set("role", "doc-cover")
    for shape in shapes:
        if shape is not title:
            _write(out, shape)


def _is_cover(shapes: list[_Shape]) -> bool:
    is_list = any(each.role in ("body", "obj") and len(each.element.findall(".//{*}p")) > 1 for each in shapes)
    is_slight = sum(len(each.text) for each in shapes) < _LONGEST_COVER and not any(
        each.text[-1] == "." for each in shapes
    )
    return any(each.role == "ctrTitle" for each in shapes) or (is_slight and not is_list)


def _typed_title(shapes: list[_Shape], height: int, is_cover: bool) -> _Shape | None:
    """A slide with no placeholder for its title may have a short line in its largest type at the top."""
    if not shapes or (shapes[0].top > 0.2 * height and not is_cover):
        return None
    first, runs = shapes[0], list(shapes[0].element.iter("{*}rPr"))
    sizes = [max((_number(run, "sz") for run in each.element.iter("{*}rPr")), default=0) for each in shapes]
    is_line = len(first.text) <= _LONGEST_TITLE and len(first.element.findall(".//{*}p")) <= 2
    is_words = not is_wordless(first.text) and not any(is_monospaced(_font(run)) for run in runs)
    return first if is_line and is_words and sizes[0] >= max(sizes) and name_of(first.element) == "sp" else None


def _shapes(tree: Element | None, places: dict[str, tuple[int, int]]) -> list[_Shape]:
    """Those with text, in reading order. The shapes of a group stay together."""
    groups = []
    for element in _children(tree):
        header = element.find("*/{*}cNvPr")
        if header is not None and header.get("hidden") in ("1", "true"):
            continue
        holder = element.find("*/{*}nvPr/{*}ph")
        role = None if holder is None else holder.get("type", "obj")
        top, left = _place(element) or places.get("" if holder is None else holder.get("idx", "0"), (0, 0))
        if name_of(element) == "grpSp":
            groups.append([each._replace(top=top, left=left) for each in _shapes(element, places)])
        elif role not in _FURNITURE and (text := _text(element)):
            groups.append([_Shape(element, role, top, left, text)])
    return [shape for group in sorted(filter(None, groups), key=lambda each: each[0][2:4]) for shape in group]


def _children(tree: Element | None) -> Iterator[Element]:
    for element in () if tree is None else tree:
        if name_of(element) == "AlternateContent":
            yield from _children(element.find("{*}Choice"))
        elif name_of(element) in ("sp", "grpSp", "graphicFrame"):
            yield element


def _places(layout: Element) -> dict[str, tuple[int, int]]:
    """Where a layout puts its placeholders, by their index."""
    holders = ((each, each.find("*/{*}nvPr/{*}ph")) for each in layout.iter("{*}sp"))
    return {holder.get("idx", "0"): _place(each) or (0, 0) for each, holder in holders if holder is not None}


def _place(shape: Element) -> tuple[int, int] | None:
    offset = next(shape.iter("{*}off"), None)
    return None if offset is None else (_number(offset, "y"), _number(offset, "x"))


def _text(shape: Element) -> str:
    pieces = (each.text or "" if name_of(each) == "t" else " " for each in shape.iter("{*}t", "{*}br", "{*}p"))
    return " ".join("".join(pieces).split())


def _write(out: Element, shape: _Shape) -> None:
    if rows := list(shape.element.iter("{*}tr")):
        for row in rows:
            line = add(out, "tr")
            for cell in row.iterfind("{*}tc"):
                _write_paragraphs(add(line, "td"), cell)
    else:
        _write_paragraphs(out, shape.element)


def _write_paragraphs(out: Element, source: Element) -> None:
    """Slides often mark a term by its colour alone."""
    colours: Counter[str] = Counter()
    for run in source.iter("{*}r"):
        colours[_colour(run)] += len(run.findtext("{*}t") or "")
    usual = max(colours, key=colours.__getitem__, default="")
    counts: Counter[int] = Counter()
    for paragraph in source.iter("{*}p"):
        is_numbered = paragraph.find("{*}pPr/{*}buAutoNum") is not None and bool(_text(paragraph))
        counts[depth := _number(paragraph.find("{*}pPr"), "lvl")] += is_numbered
        counts[depth + 1] = 0
        line = add(out, "p", f"{counts[depth]}. " if is_numbered else None)
        for run in paragraph:
            if (name := name_of(run)) in ("r", "fld"):
                tag = "span" if _colour(run) == usual else "mark"
                add(line, tag, run.findtext("{*}t"), style=_css(run.find("{*}rPr")))
            elif name == "br":
                add(line, "br")
            elif name == "m":
                add(line, "var", from_markup(run))


def _css(properties: Element | None) -> str:
    if properties is None:
        return ""
    rise = _number(properties, "baseline")
    declared = {
        "font-weight": properties.get("b") in ("1", "true") and "bold",
        "font-style": properties.get("i") in ("1", "true") and "italic",
        "font-family": _font(properties),
        "vertical-align": rise and ("super" if rise > 0 else "sub"),
    }
    return ";".join(f"{name}:{value}" for name, value in declared.items() if value)


def _colour(run: Element) -> str:
    return next((colour.get("val", "") for fill in run.iter("{*}solidFill") for colour in fill), "")


def _font(properties: Element) -> str:
    return next((font.get("typeface", "") for font in properties.iter("{*}latin")), "")


def _relation(element: Element, name: str) -> str:
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), "")


def _number(element: Element | None, name: str) -> int:
    value = "" if element is None else element.get(name, "")
    return int(value) if value.removeprefix("-").isdecimal() and len(value) < 20 else 0
