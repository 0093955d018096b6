"""Fits both models on books whose authors listed their terms, and where each is defined."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import lightgbm
import numpy as np
from numpy.typing import NDArray

from prereq.core.errors import UserError
from prereq.learn.concepts.lesson_features import Coverage
from prereq.learn.concepts.models import Classifier, Columns, Models, matrix
from prereq.learn.concepts.propose import read_candidates
from prereq.learn.concepts.term_features import term_features
from prereq.learn.concepts.vocabulary import Vocabulary, name_key, vocabulary
from prereq.learn.concepts.volumes import Passage, Volume
from prereq.text.mentions import Finder

_BOOSTING = {
    **{"objective": "cross_entropy", "learning_rate": 0.06, "lambda_l2": 10, "min_data_in_leaf": 30, "max_bin": 31},
    **{"feature_fraction": 0.3, "deterministic": True, "force_col_wise": True, "num_threads": 1, "verbose": -1},
}
_INDEX_ONLY = 0.2  # the label of a term that an author indexed, and left out of the glossary
_EASY_SAMPLE = 0.1  # of the phrases that nothing speaks for
_EXCERPTS = (2, 3, 4, 6, 8, 12, 20, 30, 50, 80)  # each is this many times shorter than its book


class ListedTerm(NamedTuple):
    name: str
    places: frozenset[int]  # pages of the file, or positions of resources
    in_glossary: bool


@dataclass(frozen=True)
class Examples:
    names: list[str]
    features: NDArray[np.float32]
    label: NDArray[np.float64]
    weight: NDArray[np.float64]


@dataclass(frozen=True)
class BookExamples:
    concepts: list[Examples]
    lessons: list[Examples]


def book_examples(volumes: Sequence[Volume], terms: Sequence[ListedTerm]) -> BookExamples:
    has_glossary = any(term.in_glossary for term in terms)
    labels: dict[str, float] = defaultdict(float)
    places: dict[str, frozenset[int]] = defaultdict(frozenset)
    names = {}
    for term in terms:
        joined, is_main = "".join(name_key(term.name)), term.in_glossary or not has_glossary
        labels[joined] = max(labels[joined], 1 if is_main else _INDEX_ONLY)
        if is_main and term.places:
            places[joined] |= term.places
            names[joined] = term.name
    finder, random = Finder([[name] for name in names.values()]), np.random.default_rng(0)
    # A book with many terms counts for more than one with few, but not in proportion.
    scale = (300 / max(sum(labels.values()), 1)) ** 0.5
    examples = BookExamples([], [])
    for volume in volumes:
        everywhere = _places(volume)
        for variant, known, weight in _variants(volume, random):
            elsewhere = everywhere - _places(variant)
            unknown = {joined for joined, at in places.items() if at <= elsewhere}
            examples.concepts.extend(_concept_examples(variant, known, labels, unknown, weight * scale, random))
            examples.lessons.extend(_lesson_examples(variant, finder, [places[name] for name in names], weight * scale))
    return examples


def fit(books: Sequence[BookExamples]) -> Models:
    concepts = [examples for book in books for examples in book.concepts]
    lessons = [examples for book in books for examples in book.lessons]
    if not all(any(examples.label.any() for examples in part) for part in (concepts, lessons)):
        raise UserError("None of the terms is in its book at the places given, so there is nothing to learn from.")
    return Models(
        _fit(concepts, 400, num_leaves=32, extra_trees=True), _fit(lessons, 300, num_leaves=12, extra_trees=True)
    )


def _fit(parts: Sequence[Examples], trees: int, **options: Any) -> Classifier:
    features, label, weight = (
        np.concatenate([getattr(part, name) for part in parts]) for name in ("features", "label", "weight")
    )
    data = lightgbm.Dataset(features, label, weight=weight, feature_name=parts[0].names)
    return Classifier(lightgbm.train(_BOOSTING | options, data, trees))


def _variants(volume: Volume, random: np.random.Generator) -> Iterator[tuple[Volume, Vocabulary, float]]:
    """The book, and what users bring in place of one: a few chapters, plain text, no order, titles, a new subject."""
    yield volume, vocabulary(True), 1
    yield [replace(passage, emphasis=()) for passage in volume], vocabulary(False), 0.5
    for known in (True, False):
        yield [replace(passage, text="", emphasis=()) for passage in volume], vocabulary(known), 0.5
    for times in _EXCERPTS:
        length = max(len(volume) // times, 1)
        start = random.integers(len(volume) - length + 1)
        is_plain, is_unordered, is_new = random.random(3) < (0.4, 0.3, 0.4)
        excerpt = volume[start : start + length]
        if is_plain:
            excerpt = [replace(passage, emphasis=()) for passage in excerpt]
        if is_unordered:
            excerpt = [replace(passage, position=None) if passage.page_starts else passage for passage in excerpt]
        yield excerpt, vocabulary(not is_new), 0.5


def _concept_examples(
    volume: Volume,
    known: Vocabulary,
    labels: dict[str, float],
    unknown: set[str],
    weight: float,
    random: np.random.Generator,
) -> Iterator[Examples]:
    """A term that is defined outside an excerpt is in `unknown`: it is neither right nor wrong to propose."""
    if len(found := read_candidates(volume, known)):
        columns, joined = term_features(found, known), list(map("".join, found.keys))
        label = np.array([labels.get(name, 0) for name in joined], np.float64)
        is_easy = (
            (label == 0) & (columns["strongest"] < 1.5) & (columns["curriculum_senses"] + columns["in_title"] == 0)
        )
        kept = (~is_easy | (random.random(len(label)) < _EASY_SAMPLE)) & [name not in unknown for name in joined]
        yield _examples(columns, label, np.where(is_easy, weight / _EASY_SAMPLE, weight), kept)


def _lesson_examples(volume: Volume, finder: Finder, places: list[frozenset[int]], weight: float) -> Iterator[Examples]:
    if len(found := Coverage(volume, finder)):
        prose, label = found.prose, np.zeros(len(found))
        for pair, token in zip(found.pair.tolist(), found.start.tolist(), strict=True):
            passage = prose.passages[found.passage[pair]]
            page = None if prose.in_title[token] else passage.page_at(prose.scan.start[token])
            if places[found.concept[pair]] & ({page["page"]} if page else _places([passage])):
                label[pair] = 1
        yield _examples(found.features(), label, np.full(len(found), weight), np.ones(len(found), bool))


def _examples(columns: Columns, label: NDArray, weight: NDArray, kept: NDArray[np.bool_]) -> Examples:
    return Examples(list(columns), matrix(columns)[kept], label[kept], weight[kept])


def _places(passages: Sequence[Passage]) -> set[int]:
    pages = {page["page"] for passage in passages for page in passage.page_starts}
    return pages or {int(passage.position) for passage in passages if passage.position is not None}
