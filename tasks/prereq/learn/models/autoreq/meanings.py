"""The vectors behind Auto-req's similarities. Each word is embedded once, and a phrase is the mean of its words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from prereq.core.settings.root import Settings
from prereq.learn.models.evidence import Items
from prereq.text.cosines import unit_rows
from prereq.text.fine_tune import fine_tune
from prereq.text.phrases import Phrase, chunks, rank
from prereq.text.vectors import embed

Vectors = NDArray[np.float32]
Entry = TypeVar("Entry", str, Phrase)

PHRASES = 20  # key phrases per text
LEAD = 500  # characters in the opening of a text
MOST_WORDS = 30_000


@dataclass(frozen=True)
class Table:
    """Several vectors per item, each distinct one stored once."""

    vectors: Vectors
    rows: NDArray[np.int64]  # shape (items, slots); an empty slot points at a row of zeros


@dataclass(frozen=True)
class Meanings:
    title: Vectors
    taxonomy: Table
    phrases: Table  # best first
    # Sums of unit vectors: a sum of cosines is one dot product with them.
    phrase_sum: Vectors  # over the key phrases
    text_sum: Vectors  # over every phrase of the text
    lead_sum: Vectors  # over every phrase of its opening


def meanings(items: Items, settings: Settings, corpus: Sequence[str]) -> Meanings:
    runs = [chunks(text) for text in items.texts]
    leads = [chunks(text[:LEAD]) for text in items.texts]
    key_phrases = [rank(found, PHRASES) for found in runs]
    parts, part_rows = _numbered(items.taxonomy, 5, "")
    phrases, phrase_rows = _numbered(key_phrases, PHRASES, ())
    names = [*items.titles, *parts]

    if settings.autoreq.fine_tune:
        name_words = [tuple(chain(*chunks(name))) for name in names]
        words = _Words(chain([name_words], map(chunks, corpus) if corpus else runs), settings, corpus)
        named = words.means(name_words)
    else:
        words = _Words(runs, settings, ())
        named = embed(names, settings.embedding)
    phrase_vectors = words.means(phrases)
    return Meanings(
        title=named[: len(items)],
        taxonomy=Table(named[len(items) :], part_rows),
        phrases=Table(phrase_vectors, phrase_rows),
        phrase_sum=words.sums(key_phrases),
        text_sum=words.sums(runs),
        lead_sum=words.sums(leads),
    )


class _Words:
    def __init__(self, texts: Iterable[Iterable[Phrase]], settings: Settings, corpus: Sequence[str]) -> None:
        counts = Counter(word for runs in texts for run in runs for word in run)
        vocabulary = [word for word, _ in counts.most_common(MOST_WORDS)]
        self._rows = {word: row for row, word in enumerate(vocabulary)}
        vectors = embed(vocabulary, settings.embedding)
        self._vectors = fine_tune(vocabulary, vectors, corpus, settings.seed) if corpus and vocabulary else vectors

    def means(self, phrases: Sequence[Phrase]) -> Vectors:
        found = [[self._rows[word] for word in phrase if word in self._rows] for phrase in phrases]
        starts = np.cumsum([0, *map(len, found)])
        columns = np.fromiter(chain(*found), np.int64)
        bags = csr_array((np.ones(len(columns), np.float32), columns, starts), (len(phrases), len(self._rows)))
        return unit_rows(bags @ self._vectors)

    def sums(self, texts: Sequence[Sequence[Phrase]]) -> Vectors:
        sums = np.zeros((len(texts), self._vectors.shape[1]), np.float32)
        for row, phrases in enumerate(texts):
            if phrases:
                sums[row] = self.means(phrases).sum(axis=0)
        return sums


def _numbered(lists: Sequence[Sequence[Entry]], slots: int, blank: Entry) -> tuple[list[Entry], NDArray[np.int64]]:
    """The distinct entries, with the blank first, and where each list's entries stand among them."""
    numbers = {blank: 0}
    rows = np.zeros((len(lists), slots), np.int64)
    for row, entries in enumerate(lists):
        rows[row, : len(entries)] = [numbers.setdefault(entry, len(numbers)) for entry in entries]
    return list(numbers), rows
