"""Fits the models for the concepts of books, on books whose whole graphs are known."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from prereq.core.pairs import Pairs
from prereq.core.reach import values_at
from prereq.learn.models.combined.books.classifier import Rows, fit_classifier
from prereq.learn.models.combined.books.features import Features
from prereq.learn.models.combined.books.graph import Graph
from prereq.learn.models.combined.books.model import Models, first_guess, with_approved
from prereq.learn.models.combined.matrices import Columns
from prereq.learn.refit.truth import Truth

_FOLDS = 3
_NEGATIVES = 0.25  # the share of them that is kept
_USUAL_SIZE = 250  # concepts. A larger book weighs no more than one of this size
_APPROVED = (0, 0, 0.3)  # the shares of concepts whose true lists the second stage is shown, by turns


@dataclass(frozen=True)
class Example:
    book: str  # a book can give several examples
    features: Features
    truth: Truth


def fit(examples: Sequence[Example]) -> Models:
    rng, books = np.random.default_rng(0), sorted({each.book for each in examples})
    pairs = [each.features.candidates for each in examples]
    rows = [
        _rows(asked, each.features.of(asked), each.truth.direct, each.truth.is_listed, rng)
        for each, asked in zip(examples, pairs, strict=True)
    ]
    # The second stage must learn from guesses that are as poor as those for a new book.
    folds = [books.index(each.book) % _FOLDS for each in examples]
    left_out = {
        fold: fit_classifier([part for part, own in zip(rows, folds, strict=True) if own != fold])
        for fold in set(folds)
    }
    direct, needed = [], []
    for number, (each, fold) in enumerate(zip(examples, folds, strict=True)):
        truth, guess = each.truth, first_guess(each.features, left_out[fold])
        is_approved = truth.is_listed & (rng.random(len(truth.is_listed)) < _APPROVED[number % len(_APPROVED)])
        graph = Graph(each.features, with_approved(guess, is_approved, truth.direct))
        columns, is_asked = graph.columns(), truth.is_listed & ~is_approved
        direct.append(_rows(graph.pairs, columns, truth.direct, is_asked, rng))
        needed.append(_rows(graph.pairs, columns, truth.needed, is_asked, rng))
    return Models(*map(fit_classifier, (rows, direct, needed)))


def _rows(pairs: Pairs, columns: Columns, truth: csr_array, is_asked: np.ndarray, rng: np.random.Generator) -> Rows:
    """A concept that the graph lacks is no one's prerequisite, and its own are unknown."""
    label = values_at(truth, pairs[:, ::-1])
    rate = np.where(label > 0, 1, _NEGATIVES)
    kept = is_asked[pairs[:, 1]] & (rng.random(len(pairs)) < rate)
    weight = min(1, _USUAL_SIZE / max(1, is_asked.sum())) / rate[kept]
    return Rows({name: values[kept] for name, values in columns.items()}, label[kept], weight)
