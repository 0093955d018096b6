"""Finds the curriculum's entries that bear on some items, from words alone. Only their names need to be embedded."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack
from sklearn.feature_extraction.text import TfidfVectorizer

from prereq.core.threads import blocks
from prereq.learn.curriculum.graph import chains
from prereq.learn.curriculum.reference import entries
from prereq.text.names import match_key

_CLOSE = 0.6  # the cosine of two names' words from which they count as close
_OF_BEST = 0.25  # a subject is relevant if it is close to this share of the items that the best one is
_ENOUGH = 40  # or to this many, as in a collection of many subjects


def relevant_subjects(titles: Sequence[str]) -> tuple[int, ...]:
    """The places of all their entries."""
    return tuple(np.flatnonzero(_is_in_relevant_subject(_close(titles))).tolist())


def relevant_entries(titles: Sequence[str]) -> tuple[int, ...]:
    """Also the entries of other subjects that are close to an item, and those that they directly rest on."""
    close = _close(titles)
    is_close = close.sum(axis=0) > 0
    return tuple(np.flatnonzero(_is_in_relevant_subject(close) | is_close | (is_close @ chains()[0])).tolist())


def _close(titles: Sequence[str]) -> csr_array:
    """A row per title and a column per entry."""
    words, names, entry_of = _index()
    asked = csr_array(words.transform(titles or [""]))
    parts = [(asked[rows] @ names >= _CLOSE) @ entry_of for rows in blocks(asked.shape[0], names.shape[1] // 20)]
    return csr_array(vstack(parts))


def _is_in_relevant_subject(close: csr_array) -> NDArray[np.bool_]:
    subject = np.unique([entry.subject for entry in entries()], return_inverse=True)[1]
    counts = (close @ _one_hot(subject)).sum(axis=0)
    return (counts >= np.clip(_OF_BEST * counts.max(), 1, _ENOUGH))[subject]


@cache
def _index() -> tuple[TfidfVectorizer, csr_array, csr_array]:
    spelt = [(name, at) for at, entry in enumerate(entries()) for name in (entry.name, *entry.aliases)]
    words = TfidfVectorizer(preprocessor=match_key, dtype=np.float32)
    names = csr_array(words.fit_transform([name for name, _ in spelt]).T)
    return words, names, _one_hot(np.array([at for _, at in spelt]))


def _one_hot(numbers: NDArray[np.int64]) -> csr_array:
    return csr_array((np.ones(len(numbers), bool), (np.arange(len(numbers)), numbers)))
