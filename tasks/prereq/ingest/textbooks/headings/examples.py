"""Turn a book whose outline says which lines are headings into examples for the classifier."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from prereq.core.errors import RejectedError
from prereq.core.settings.parser_options import Options
from prereq.ingest.textbooks.headings.candidates import Candidate, by_font, find_candidates
from prereq.ingest.textbooks.headings.classify import COLUMNS
from prereq.ingest.textbooks.headings.features import describe
from prereq.ingest.textbooks.headings.outline import is_good, locate
from prereq.ingest.textbooks.layout.book import Book, read_book
from prereq.ingest.textbooks.lines import Heading, body_style
from prereq.ingest.textbooks.numbering import Numbered
from prereq.ingest.textbooks.pdf.document import read_bookmarks

BODY, SECTION, CHAPTER = range(3)

_CHAPTERS_ALONE = 4
# School books set their bold headings at about the size of the text, often in colour, and with less space.
_MODEST = {"size": 0, "space_above": 0.6, "font_space_above": 0.6, "space_below": 0.1, "font_space_below": 0}


class Examples(NamedTuple):
    rows: np.ndarray
    labels: np.ndarray
    weights: np.ndarray


class _View(NamedTuple):
    book: Book
    offset: int = 0  # of its first line in the whole book
    weight: float = 1
    is_numbered: bool = True
    is_modest: bool = False


def read_examples(pdf: Path) -> Examples:
    book, bookmarks = read_book(pdf, Options()), read_bookmarks(pdf)
    headings = locate(book, bookmarks)
    if not is_good(book, bookmarks, headings):
        raise RejectedError(f"{pdf.name} has no bookmarks, or they miss many of its headings.")
    return examples_of(book, headings)


def examples_of(book: Book, headings: list[Heading]) -> Examples:
    """Books with outlines are mostly of one sort, so each is also shown as other sorts would print it."""
    classes, bare = _classes(book, headings), replace(book, listed=set())
    views = [_View(book), _View(bare, is_numbered=False), _View(bare, is_modest=True), _View(bare, 0, 0.5, False, True)]
    for index, (start, stop) in enumerate(_chapters(headings)):
        chapter = replace(bare, lines=book.lines[start:stop])
        views.append(_View(chapter, start, 1 / _CHAPTERS_ALONE, index % 2 == 0, index >= 2))
    table = np.array([example for view in views for example in _examples(view, classes)]).reshape(-1, len(COLUMNS) + 2)
    return Examples(table[:, :-2], table[:, -2], table[:, -1])


def _examples(view: _View, classes: dict[int, int]) -> Iterator[list[float]]:
    """A row of `COLUMNS`, its label and its weight."""
    body = body_style(view.book.lines)
    candidates = find_candidates(view.book, body)
    kinds = [classes.get(each.start + view.offset) for each in candidates]
    if not view.is_numbered:
        candidates = [each if kind == BODY else _unnumbered(each) for each, kind in zip(candidates, kinds, strict=True)]
    sizes = Counter(each.font for each in candidates)
    # A common font counts for more than a rare one, but not in proportion, and each book counts the same.
    scale = 200 * view.weight / max(1, sum(size**0.5 for size in sizes.values()))
    for each, kind, row in zip(candidates, kinds, describe(view.book, body, candidates), strict=True):
        weight = scale / sizes[each.font] ** 0.5
        if kind == BODY:
            yield [*row, 0, False, weight]
        elif kind:
            if view.is_modest and kind == SECTION and each.style.bold:
                for name, factor in _MODEST.items():
                    row[COLUMNS.index(name)] = 1 + (row[COLUMNS.index(name)] - 1) * factor
                row[COLUMNS.index("colour")] = 0 if view.is_numbered else 0.8
            yield [*row, 0, True, 3 * weight]
            yield [*row, 1, kind == CHAPTER, 3 * weight]


def _unnumbered(heading: Candidate) -> Candidate:
    title = heading.numbered.title or heading.text
    return replace(heading, text=title, numbered=Numbered("", None, title)) if heading.numbered.number else heading


def _classes(book: Book, headings: list[Heading]) -> dict[int, int]:
    """The class of each candidate, by its first line. Those that the outline cannot speak for are left out."""
    body = body_style(book.lines)
    candidates = find_candidates(book, body)
    marked = {
        line: CHAPTER if each.is_chapter or each.level == 1 else SECTION
        for each in headings
        for line in range(each.start, each.stop)
    }
    classes = {each.start: marked.get(each.stop - 1) or marked.get(each.start, BODY) for each in candidates}
    for places in by_font(candidates).values():
        members = [candidates[place] for place in places]
        share = sum(classes[each.start] != BODY for each in members) / len(members)
        style, depth, caption, is_apart, _ = members[0].font
        is_prominent = style.size > 1.08 * body.size or (style.bold and style.size > 0.98 * body.size)
        unmarked = [each.start for each in members if classes[each.start] == BODY]
        # Outlines skip a few headings in a font, and stop at some depth.
        if share < 0.2 and is_prominent and is_apart and not caption and _lie_deeper(book, members):
            classes.update(dict.fromkeys(unmarked, SECTION))
        elif share > 0.5 or (
            is_prominent and is_apart and not caption and style.bold and depth != 1 and len(members) >= 5
        ):
            for start in unmarked:
                del classes[start]
    return classes


def _lie_deeper(book: Book, members: list[Candidate]) -> bool:
    """Whether a font's lines are plainly subheadings: numbered like 2.1.3, or titles closer to the text below them."""
    if members[0].numbered.depth:
        return members[0].numbered.depth > 1 and len(members) >= 3
    lines, count = book.lines, 0
    for each in members:
        if each.start > 0 and each.stop < len(lines) and each.text[-1].isalpha() and len(each.text) < 60:
            above, below = lines[each.start].y - lines[each.start - 1].y, lines[each.stop].y - lines[each.stop - 1].y
            count += above > 1.1 * below or above < 0
    return count >= max(8, 0.6 * len(members))


def _chapters(headings: list[Heading]) -> list[tuple[int, int]]:
    """The lines of a few chapters, to be shown as if each were a file."""
    starts = [each.start for each in headings if each.is_chapter]
    spans = [(start, stop) for start, stop in pairwise(starts) if stop - start > 150]
    return spans[:: max(1, len(spans) // _CHAPTERS_ALONE)][:_CHAPTERS_ALONE]
