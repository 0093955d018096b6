"""Cut a document's blocks into sections."""

import re
from dataclasses import dataclass, field
from itertools import groupby

from prereq.ingest.textbooks.documents.document import Block, Document
from prereq.ingest.textbooks.documents.headings import MAX_LEVEL
from prereq.ingest.textbooks.front_matter import RawSection
from prereq.ingest.textbooks.kinds import assign_kinds
from prereq.ingest.textbooks.lines import Heading, letters
from prereq.ingest.textbooks.numbering import PARTS, split_number
from prereq.ingest.textbooks.records import Emphasis, PageStart, Section
from prereq.ingest.textbooks.taxonomy import taxonomy
from prereq.ingest.textbooks.titles import is_box_title, is_caption, kind_of_title, without_continued

_COVER = 200  # characters
_LONGEST_BOX_TITLE, _LONGEST_TERM = 80, 50


@dataclass
class _Part:
    title: Block
    body: list[Block] = field(default_factory=list)


def cut(document: Document) -> list[Section]:
    if not (parts := _parts(document.blocks)):
        return []
    headings = _headings(parts)
    kinds = assign_kinds(
        [_raw(*pair, document.title, pair[0] is parts[0]) for pair in zip(parts, headings, strict=True)]
    )
    chapter_level = min((each.level for each in headings if each.is_chapter), default=0)
    sections: list[Section] = []
    trail: list[Heading] = []
    for part, heading, kind in zip(parts, headings, kinds, strict=True):
        trail = [*(above for above in trail if above.level < heading.level and above.title), heading]
        body = part.body
        if kind == "glossary" and body:
            body = _as_entry(part.title, body) if _is_a_term(trail) else _entries(body)
        text, emphasis, page_starts = _join(body)
        sections.append(
            Section(
                len(sections) + 1,
                heading.level,
                heading.number,
                heading.title,
                *taxonomy(trail, chapter_level),
                page=part.title.slide,
                last_page=body[-1].slide if body else part.title.slide,
                text=text,
                kind=kind,
                printed_page=None,
                printed_last_page=None,
                page_starts=page_starts,
                emphasis=emphasis,
                book_title=document.title,
                file=part.title.file or None,
            )
        )
    return sections


def _parts(blocks: list[Block]) -> list[_Part]:
    """Every heading has a row. A box stays in its section, unless it holds exercises, a summary or the like."""
    parts: list[_Part] = []
    host: _Part | None = None
    for (_, box), group in groupby(blocks, lambda block: (block.file, block.box)):
        first, *rest = group
        if box and host and rest and len(first.text) < _LONGEST_BOX_TITLE and kind_of_title(first.text):
            parts.append(_Part(first._replace(level=min(parts[-1].title.level + (parts[-1] is host), MAX_LEVEL)), rest))
            continue
        for block in (first, *rest):
            if block.level and not box:
                parts.append(_Part(block))
                host = host if host and _goes_on(host.title, block) else parts[-1]
                continue
            if not host:
                parts.append(host := _Part(block._replace(text="", level=1)))
            host.body.append(block)
    return parts


def _goes_on(host: Block, heading: Block) -> bool:
    """Whether the text under a heading is more of the same section: a slide with the same title, or an example."""
    if host.kind or heading.file != host.file:
        return False
    if heading.slide and without_continued(heading.text) == without_continued(host.text):
        return True
    if heading.is_listed or heading.level < max(host.level, 2):
        return False
    is_open = kind_of_title(host.text) in (None, "exercises") or heading.level > host.level
    return is_open and (is_box_title(heading.text) or is_caption(heading.text))


def _headings(parts: list[_Part]) -> list[Heading]:
    files = {file: number for number, file in enumerate(dict.fromkeys(part.title.file for part in parts), 1)}
    numbers = [split_number(part.title.text) for part in parts]
    named = [part.title.level for part, each in zip(parts, numbers, strict=True) if each.number and each.label in PARTS]
    top = min((part.title.level for part in parts if part.title.level > max(named, default=0)), default=1)
    return [
        Heading(
            0,
            0,
            title.slide or files[title.file],
            title.level,
            each.number,
            each.title or title.text,
            title.level == top,
        )
        for title, each in zip((part.title for part in parts), numbers, strict=True)
    ]


def _raw(part: _Part, heading: Heading, book_title: str | None, is_first: bool) -> RawSection:
    lines = [block.text for block in part.body]
    is_slight = 0 < sum(map(len, lines)) < _COVER and not any(line.endswith(".") for line in lines)
    is_cover = is_first and is_slight and letters(heading.title) in letters(book_title or "")
    return RawSection(heading, lines, part.title.is_listed and not is_cover, is_sparse=is_cover, marked=part.title.kind)


def _is_a_term(trail: list[Heading]) -> bool:
    """A glossary may give each term a heading."""
    return len(trail) > 1 and kind_of_title(trail[-2].title) == "glossary" and len(trail[-1].title) > 1


def _entries(body: list[Block]) -> list[Block]:
    """A term on a line of its own is joined to the sentence under it."""
    found: list[Block] = []
    for last, block in zip([None, *body], body, strict=False):
        is_term = (
            last and found[-1] is last and len(last.text) < _LONGEST_TERM and not re.search(r"[:\t]|\.$", last.text)
        )
        if is_term and block.text.endswith(".") and not (block.emphasis and block.emphasis[0]["start"] == 0):
            found += _as_entry(found.pop(), [block])
        else:
            found.append(block)
    return found


def _as_entry(term: Block, meaning: list[Block]) -> list[Block]:
    text = f"{term.text}: {' '.join(block.text for block in meaning)}"
    return [term._replace(text=text, emphasis=[{"start": 0, "end": len(term.text), "style": "bold"}])]


def _join(body: list[Block]) -> tuple[str, list[Emphasis], list[PageStart]]:
    """What a slide repeats of the one before, as it builds up, is read once."""
    lines: list[str] = []
    emphasis: list[Emphasis] = []
    starts: list[PageStart] = []
    offset, shown = 0, set[str]()
    for slide, group in groupby(body, lambda block: block.slide):
        blocks = list(group)
        fresh = [block for block in blocks if block.text not in shown]
        if slide:
            shown = {block.text for block in blocks}
            starts += [{"offset": offset, "page": slide, "printed_page": None}] if fresh else []
        for block in fresh:
            emphasis += [
                {**each, "start": each["start"] + offset, "end": each["end"] + offset} for each in block.emphasis
            ]
            lines.append(block.text)
            offset += len(block.text) + 1
    return "\n".join(lines), emphasis, starts
