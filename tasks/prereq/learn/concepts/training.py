"""Fits the models on books with their authors' terms, or with the concepts that a teacher would list, or both."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

import lightgbm
import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from prereq.core.errors import UserError
from prereq.learn.concepts.candidates import Candidates
from prereq.learn.concepts.lesson_features import Coverage
from prereq.learn.concepts.models import Classifier, Columns, Definitions, Models, matrix
from prereq.learn.concepts.propose import read_candidates
from prereq.learn.concepts.prose import Flags, Places, Prose
from prereq.learn.concepts.term_features import definition_features, term_features
from prereq.learn.concepts.vocabulary import Vocabulary, name_key, vocabulary
from prereq.learn.concepts.volumes import Passage, Volume, read_volumes
from prereq.text.mentions import Finder

_BOOSTING = {
    **{"objective": "cross_entropy", "learning_rate": 0.07, "lambda_l2": 10, "min_data_in_leaf": 30, "max_bin": 31},
    **{"feature_fraction": 0.25, "deterministic": True, "force_col_wise": True},
    **{"num_threads": 1, "verbose": -1},
}
_TREES = 300
_INDEX_ONLY = 0.2  # the label of a term that an author indexed, and that is in no shorter list
_SAMPLE = 0.1  # of the phrases that nothing speaks for, and of the uses that define nothing
_EXCERPTS = (4, 12, 40, 120)  # each is this many times shorter than its book
_USUAL_TERMS = 300


class ListedTerm(NamedTuple):
    name: str
    places: frozenset[int]  # pages of the file, or positions of resources
    in_glossary: bool


class Examples(NamedTuple):
    columns: Columns
    label: NDArray
    weight: NDArray[np.float64]


@dataclass
class BookExamples:
    """Some features come from the model of definitions, so the candidates are kept until that is fitted."""

    definitions: list[Examples] = field(default_factory=list)
    concepts: list[tuple[Candidates, Flags, Examples]] = field(default_factory=list)  # with the rows that are used
    lessons: list[tuple[Coverage, Examples]] = field(default_factory=list)


class _Truth:
    """A book's labels, by the letters of each name."""

    def __init__(self, terms: Sequence[ListedTerm], concepts: Sequence[Sequence[str]]) -> None:
        main = [term for term in terms if term.in_glossary] or terms
        self.label = {_letters(term.name): _INDEX_ONLY for term in terms}
        self.label |= {_letters(name): 1 for names in [*concepts, *([term.name] for term in main)] for name in names}
        self.places: dict[str, frozenset[int]] = defaultdict(frozenset)
        for term in main:
            self.places[_letters(term.name)] |= term.places
        self.placed = list({_letters(term.name): term.name for term in main if term.places}.values())
        self.finder = Finder([[name] for name in self.placed])
        self.uses: Counter[str] = Counter()


def book_examples(material: Path, terms: Sequence[ListedTerm], concepts: Sequence[Sequence[str]] = ()) -> BookExamples:
    """`material` holds the book's tables, and `concepts` the names of each concept of its graph."""
    truth, random, examples = _Truth(terms, concepts), np.random.default_rng(0), BookExamples()
    volumes = [(volume, read_candidates(volume, vocabulary(True))) for volume in read_volumes(material)]
    for _, found in volumes:
        truth.uses.update(dict(zip(map("".join, found.keys), found.count.tolist(), strict=True)))
    # A book with many terms counts for more than one with few, but not in proportion.
    scale = (_USUAL_TERMS / max(sum(truth.label.values()), 1)) ** 0.5
    for volume, whole in volumes:
        examples.definitions += _definition_examples(whole, truth, random)
        for variant, known, weight in _variants(volume, random):
            if len(found := whole if variant is volume else read_candidates(variant, known)):
                columns = term_features(found, known)
                examples.concepts.append(_concept_examples(found, columns, truth, weight * scale, random))
            if len(named := Coverage(variant, truth.finder)):
                places = [truth.places[_letters(name)] for name in truth.placed]
                is_right = _is_at(named.prose, named.start, [places[at] for at in named.concept[named.pair]])
                label = np.bincount(named.pair, is_right) > 0
                examples.lessons.append((named, Examples({}, label, np.full(len(named), weight * scale))))
    return examples


def fit(books: Sequence[BookExamples]) -> Models:
    uses = [examples for book in books for examples in book.definitions]
    if not any(examples.label.any() and not examples.label.all() for examples in uses):
        raise UserError("None of the terms is in its book at the places given, so there is nothing to learn from.")
    cues, label, _ = _stacked(uses)
    regression = LogisticRegression(C=0.2, max_iter=300).fit(cues, label)
    weights = dict(zip(uses[0].columns, regression.coef_[0].round(4).tolist(), strict=True))
    definitions = Definitions(weights, round(float(regression.intercept_[0]), 4))

    concepts = []
    for found, kept, examples in (part for book in books for part in book.concepts):
        more = definition_features(found, definitions.merit(found.cues))
        concepts.append(examples._replace(columns=examples.columns | _rows(more, kept)))
    lessons = [part._replace(columns=found.features(definitions)) for book in books for found, part in book.lessons]
    return Models(definitions, _boosted(concepts, num_leaves=32, extra_trees=True), _boosted(lessons, num_leaves=12))


def _boosted(parts: Sequence[Examples], **options: Any) -> Classifier:
    features, label, weight = _stacked(parts)
    data = lightgbm.Dataset(features, label, weight=weight, feature_name=list(parts[0].columns))
    return Classifier(lightgbm.train(_BOOSTING | options, data, _TREES))


def _stacked(parts: Sequence[Examples]) -> list[NDArray]:
    rows = [(matrix(part.columns), part.label.astype(np.float64), part.weight) for part in parts]
    return [np.concatenate(arrays) for arrays in zip(*rows, strict=True)]


def _variants(volume: Volume, random: np.random.Generator) -> Iterator[tuple[Volume, Vocabulary, float]]:
    """The book, and what users bring in place of one: plain text, captions, titles, a few chapters, a new subject."""
    yield volume, vocabulary(True), 1
    yield list(map(_plain, volume)), vocabulary(False), 0.5
    yield list(map(_as_captions, volume)), vocabulary(True), 0.25
    for known in (True, False):
        yield [replace(passage, text="", emphasis=()) for passage in volume], vocabulary(known), 0.25
    for times in _EXCERPTS:
        length = max(len(volume) // times, 1)
        start = random.integers(len(volume) - length + 1)
        is_plain, is_unordered, is_new = random.random(3) < (0.4, 0.3, 0.4)
        excerpt = [_plain(passage) if is_plain else passage for passage in volume[start : start + length]]
        if is_unordered:
            excerpt = [replace(passage, position=None) if passage.page_starts else passage for passage in excerpt]
        yield excerpt, vocabulary(not is_new), 0.5


def _plain(passage: Passage) -> Passage:
    return replace(passage, emphasis=())


def _as_captions(passage: Passage) -> Passage:
    """Without case or punctuation. Every character keeps its offset, and so its page."""
    return replace(passage, text=re.sub(r"[^\w'\u2019]", " ", passage.text.lower()), emphasis=())


def _definition_examples(found: Candidates, truth: _Truth, random: np.random.Generator) -> Iterator[Examples]:
    """A term's definition is taken to be its first emphasised use at the place given, or else its first use there."""
    letters, in_text = list(map("".join, found.keys)), ~found.cues["within_title"]
    if not truth.placed or not letters:
        return
    places = [truth.places[name] for name in letters]
    is_there = _is_at(found.prose, found.start, [places[at] for at in found.candidate]) & in_text
    best = np.lexsort((~found.cues["emphasised"], ~is_there, found.candidate))[found.bounds[:-1]]
    label = np.isin(np.arange(len(is_there)), best) & is_there
    is_unplaced = np.array([name in truth.label and not at for name, at in zip(letters, places, strict=True)])
    kept = label | (in_text & ~is_there & ~is_unplaced[found.candidate] & (random.random(len(label)) < _SAMPLE))
    yield Examples(_rows(found.cues, kept), label[kept], np.ones(kept.sum()))


def _concept_examples(
    found: Candidates, columns: Columns, truth: _Truth, weight: float, random: np.random.Generator
) -> tuple[Candidates, Flags, Examples]:
    """Part of a book may only assume a term that the rest teaches. Where that is in doubt, the term is left out."""
    letters, here = list(map("".join, found.keys)), _places(found.prose.passages)
    label = np.array([truth.label.get(name, 0) for name in letters], np.float64)
    is_mostly_here = found.count * 2 >= [truth.uses[name] for name in letters]
    is_placed = np.array([bool(truth.places[name]) for name in letters])
    is_taught = is_mostly_here | [bool(truth.places[name] & here) for name in letters] | (columns["in_title"] > 0)
    is_assumed = ~is_taught & is_placed & (columns["defines"] + columns["emphasised"] == 0)
    is_easy = (label == 0) & (columns["defines"] + columns["emphasised"] + columns["in_title"] == 0)
    is_easy &= (columns["curriculum_senses"] < 0) & (columns["noun_phrase"] < 10)
    kept = (~is_easy | (random.random(len(label)) < _SAMPLE)) & ((label == 0) | is_taught | is_assumed)
    label[is_assumed] = 0
    return found, kept, Examples(_rows(columns, kept), label[kept], np.where(is_easy, weight / _SAMPLE, weight)[kept])


def _is_at(prose: Prose, tokens: Places, places: Sequence[frozenset[int]]) -> Flags:
    """Whether each token is on one of its pages, or in a resource at one of its positions."""
    is_at = np.zeros(len(tokens), bool)
    for number in np.flatnonzero(list(map(bool, places))).tolist():
        token = tokens[number]
        passage = prose.passages[prose.passage[token]]
        page = None if prose.in_title[token] else passage.page_at(prose.scan.start[token])
        is_at[number] = bool(places[number] & ({page["page"]} if page else _places([passage])))
    return is_at


def _places(passages: Sequence[Passage]) -> set[int]:
    pages = {page["page"] for passage in passages for page in passage.page_starts}
    return pages or {int(passage.position) for passage in passages if passage.position is not None}


def _rows(columns: Columns, kept: Flags) -> Columns:
    return {name: values[kept].astype(np.float32) for name, values in columns.items()}


def _letters(name: str) -> str:
    return "".join(name_key(name))
