"""Rank a book's kinds of heading, by their numbers where they have them and by their looks where not."""

from collections import Counter
from typing import NamedTuple

from prereq.ingest.textbooks.headings.candidates import Candidate
from prereq.ingest.textbooks.layout.book import Book
from prereq.ingest.textbooks.numbering import PARTS, title_key
from prereq.ingest.textbooks.titles import kind_of_title

MAX_LEVEL = 6
_PART = -1  # as a depth of numbering


class Look(NamedTuple):
    """Sorts from the least prominent to the most."""

    size: float
    bold: bool
    capitals: bool
    upright: bool


class Kind(NamedTuple):
    look: Look
    depth: int  # of its numbers, or 0


def assign_levels(book: Book, headings: list[Candidate]) -> list[int]:
    kinds = _below_sections(_kinds(headings))
    counts = Counter(kinds)
    are_listed = [title_key(each.text) in book.listed for each in headings]
    listed = Counter(kind for kind, is_listed in zip(kinds, are_listed, strict=True) if is_listed)
    order = sorted(counts, key=lambda kind: (kind.depth == _PART, kind.look, -kind.depth), reverse=True)
    # The contents go down to some depth, so a common kind that they omit lies below those that they list.
    if listed.total() >= 10:
        order.sort(key=lambda kind: counts[kind] >= 10 and not kind.depth and listed[kind] < 0.2 * counts[kind])
    # Numbers overrule looks: 2.1 lies above 2.1.1 even if it is set smaller.
    dotted = iter(sorted((kind for kind in order if kind.depth > 1), key=lambda kind: kind.depth))
    order = [next(dotted) if kind.depth > 1 else kind for kind in order]
    level_of = _levels(order, counts, _is_one_chapter(book))
    levels = []
    for each, kind, is_listed in zip(headings, kinds, are_listed, strict=True):
        # It looks like a numbered section, but has neither a number nor a place in the contents.
        is_minor = kind.depth > 1 and not each.numbered.number and not is_listed and listed[kind] > 0.5 * counts[kind]
        levels.append(min(level_of[kind] + is_minor, MAX_LEVEL))
    return _closing_as_sections(headings, levels) if _is_one_chapter(book) else levels


def _closing_as_sections(headings: list[Candidate], levels: list[int]) -> list[int]:
    """In a file of one chapter, the summary is the chapter's, however small its title."""
    sections = [index for index, each in enumerate(headings) if each.numbered.depth == 2]
    if sections:
        last = max(index for index, each in enumerate(headings) if each.numbered.depth > 1)
        for index in range(last + 1, len(headings)):
            if kind_of_title(headings[index].text):
                levels[index] = min(levels[index], levels[sections[-1]])
    return levels


def _is_one_chapter(book: Book) -> bool:
    """A short file that has no cover."""
    first_page = book.lines[0].page
    opening = sum(len(line.text) for line in book.lines[:200] if line.page == first_page)
    return book.lines[-1].page - first_page < 60 and opening > 300


def _kinds(headings: list[Candidate]) -> list[Kind]:
    in_style = Counter(each.style for each in headings)
    in_capitals = Counter(each.style for each in headings if each.text.isupper())
    kinds = []
    for each in headings:
        style, share = each.style, in_capitals[each.style] / in_style[each.style]
        # A few titles are in capitals by chance, such as "SQL".
        capitals = share > 0.7 or (share > 0.2 and in_capitals[style] >= 5 and each.text.isupper())
        look = Look(round(style.size * 2) / 2, style.bold, capitals, not style.italic)
        kinds.append(Kind(look, _PART if each.numbered.label in PARTS else each.numbered.depth))
    counts = Counter(kinds)
    numbered = [kind for kind, _ in reversed(counts.most_common()) if kind.depth]
    usual_depth = {kind.look: kind.depth for kind in numbered if counts[kind] > 0.2 * counts[Kind(kind.look, 0)]}
    usual_look = {depth: look for look, depth in numbered}
    # An unnumbered "Preface" ranks with the numbered headings that it looks like.
    kinds = [Kind(look, depth or usual_depth.get(look, 0)) for look, depth in kinds]
    # All of "2.1", "2.2" and so on rank together, whatever their looks. A plain "2" may be a chapter or a step.
    return [Kind(usual_look[depth] if depth > 1 else look, depth) for look, depth in kinds]


def _below_sections(kinds: list[Kind]) -> list[Kind]:
    """Nothing lies between chapter 2 and section 2.1, however large "Summary" or "Questions" may be set."""
    counts = Counter(kinds)
    section = next((kind for kind in counts if kind.depth == 2), None)
    if not section:
        return kinds
    chapters = [kind for kind, _ in counts.most_common() if kind.depth == 1 and kind.look > section.look]
    chapter = chapters[0] if chapters else kinds[max(0, kinds.index(section) - 1)]
    moved = {
        # What closes each chapter ranks with the sections. What is more common than that is a box inside them.
        kind: section if count <= 2 * counts[chapter] else Kind(section.look._replace(size=section.look.size - 0.1), 0)
        for kind, count in counts.items()
        if not kind.depth and section.look < kind.look and kind.look.size < 0.85 * chapter.look.size
    }
    return [moved.get(kind, kind) for kind in kinds]


def _levels(order: list[Kind], counts: Counter[Kind], is_one_chapter: bool) -> dict[Kind, int]:
    """A one-off, such as a book's title, shares the next level down. A lone chapter's title does not."""
    levels, level = {}, 1
    are_settled = [counts[kind] >= 3 or kind.depth != 0 for kind in order]
    for kind, is_settled, next_is_settled in zip(order, are_settled, [*are_settled[1:], True], strict=False):
        levels[kind] = level
        level += is_settled or (is_one_chapter and (next_is_settled or counts.total() < 12))
    return levels
