"""Fit the heading classifier to books whose outlines say which lines are headings."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

import numpy as np
from tqdm import tqdm

from prereq.errors import RejectedError, UserError
from prereq.textbooks.book import Book, read_book
from prereq.textbooks.candidates import Candidate, find_candidates
from prereq.textbooks.document import read_bookmarks
from prereq.textbooks.features import FEATURES, describe
from prereq.textbooks.headings import COLUMNS
from prereq.textbooks.lines import Heading, Style, body_style
from prereq.textbooks.outline import is_good, locate
from prereq.textbooks.records import Options

BODY, SECTION, CHAPTER = range(3)

_PARAMETERS = {
    "objective": "binary",
    "learning_rate": 0.12,
    "num_leaves": 10,
    "max_depth": 5,
    "min_data_in_leaf": 30,
    "feature_fraction": 0.4,
    "lambda_l2": 5,
    "max_bin": 31,
    "monotone_constraints": [*FEATURES.values(), -1],
    "use_missing": False,
    "deterministic": True,
    "force_row_wise": True,
    "num_threads": 1,
    "verbosity": -1,
}
_ROUNDS = 80
_CHAPTERS_ALONE = 4


@dataclass(frozen=True)
class Examples:
    rows: np.ndarray
    labels: np.ndarray
    weights: np.ndarray


def train(pdfs: Sequence[Path]) -> str:
    """A model from those of the books that can be read and have a good outline."""
    books = []
    for pdf in tqdm(pdfs, unit="book", disable=None):
        try:
            books.append(read_examples(pdf))
        except RejectedError as error:
            logging.getLogger(__name__).warning("Skipped: %s", error)
    if not any(book.labels.any() for book in books):
        raise UserError(
            "None of the books has bookmarks that point at its headings, so there is nothing to learn from."
        )
    return fit(books)


def read_examples(pdf: Path) -> Examples:
    book, bookmarks = read_book(pdf, Options()), read_bookmarks(pdf)
    headings = locate(book, bookmarks)
    if not is_good(book, bookmarks, headings):
        raise RejectedError(f"{pdf.name} has no bookmarks, or they miss many of its headings.")
    return examples_of(book, headings)


def examples_of(book: Book, headings: list[Heading]) -> Examples:
    """The book as it is, then without its contents pages, and then some chapters as if each were a file."""
    classes = _classes(book, headings)
    views = [(book, 0, 1.0), (replace(book, listed=set()), 0, 1.0)]
    views += [(chapter, start, 1 / _CHAPTERS_ALONE) for chapter, start in _chapters(book, headings)]
    rows, labels, weights = [], [], []
    for view, offset, share in views:
        body = body_style(view.lines)
        candidates = find_candidates(view, body)
        sizes = Counter(each.font for each in candidates)
        # A common font counts for more than a rare one, but not in proportion, and each book counts the same.
        scale = 300 * share / max(1, sum(size**0.5 for size in sizes.values()))
        for each, row in zip(candidates, describe(view, body, candidates), strict=True):
            kind = classes.get(each.start + offset)
            for asks_chapter in () if kind is None else (0, 1) if kind else (0,):
                rows.append([*row, asks_chapter])
                labels.append(kind > asks_chapter)
                weights.append(scale / sizes[each.font] ** 0.5 * (3 if kind else 1))
    return Examples(np.array(rows, float).reshape(-1, len(COLUMNS)), np.array(labels, float), np.array(weights))


def fit(books: Sequence[Examples]) -> str:
    """The model, in LightGBM's text format."""
    import lightgbm

    rows, labels, weights = (
        np.concatenate([getattr(b, name) for b in books]) for name in ("rows", "labels", "weights")
    )
    data = lightgbm.Dataset(rows, labels, weight=weights, feature_name=COLUMNS)
    return lightgbm.train(_PARAMETERS, data, _ROUNDS).model_to_string()


def _classes(book: Book, headings: list[Heading]) -> dict[int, int]:
    """The class of each candidate, by its first line. Those that the outline cannot speak for are left out."""
    body = body_style(book.lines)
    candidates = find_candidates(book, body)
    chapter_level = max((each.level for each in headings if each.is_chapter), default=0)
    marked = {
        line: CHAPTER if each.level <= chapter_level else SECTION
        for each in headings
        for line in range(each.start, each.stop)
    }
    classes = {each.start: marked.get(each.stop - 1) or marked.get(each.start, BODY) for each in candidates}
    fonts = defaultdict(list)
    for each in candidates:
        fonts[each.font].append(each)
    for members in fonts.values():
        share = sum(classes[each.start] != BODY for each in members) / len(members)
        # Outlines skip a few headings in a font, and stop at some depth.
        if share > 0.5 or _may_lie_deeper(members, body):
            for each in members:
                if classes[each.start] == BODY:
                    del classes[each.start]
    return classes


def _may_lie_deeper(members: list[Candidate], body: Style) -> bool:
    style, depth, label = members[0].font
    is_prominent = style.size > 1.08 * body.size or (style.bold and style.size > 0.98 * body.size)
    are_titles = sum(each.text[-1].isalpha() and len(each.text) < 60 for each in members) > 0.75 * len(members)
    return not label and is_prominent and are_titles and (depth > 1 or (depth == 0 and len(members) >= 8))


def _chapters(book: Book, headings: list[Heading]) -> Iterator[tuple[Book, int]]:
    starts = [each.start for each in headings if each.is_chapter]
    spans = [(start, stop) for start, stop in pairwise(starts) if stop - start > 150]
    for start, stop in spans[:: max(1, len(spans) // _CHAPTERS_ALONE)][:_CHAPTERS_ALONE]:
        yield replace(book, lines=book.lines[start:stop], listed=set()), start
