"""Finds the curriculum's subjects that bear on some items, from words alone. Only their names need to be embedded."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfVectorizer

from prereq.learn.curriculum.reference import entries
from prereq.text.names import match_key

_CLOSE = 0.6  # the cosine of two names' words from which they count as close
_OF_BEST = 0.25  # a subject is kept if it is close to this share of the items that the best one is
_ENOUGH = 40  # or to this many, as in a collection of many subjects


def relevant_subjects(titles: Sequence[str]) -> tuple[str, ...]:
    words, names, subjects, subject_of = _index()
    close = (csr_array(words.transform(titles)) @ names >= _CLOSE).astype(np.float32) if titles else names[:0]
    counts = (close @ subject_of).sign().sum(axis=0)
    return tuple(subjects[counts >= np.clip(_OF_BEST * counts.max(), 1, _ENOUGH)].tolist())


@cache
def _index() -> tuple[TfidfVectorizer, csr_array, np.ndarray, csr_array]:
    spelt = [(name, entry.subject) for entry in entries() for name in (entry.name, *entry.aliases)]
    words = TfidfVectorizer(preprocessor=match_key, dtype=np.float32)
    names = csr_array(words.fit_transform([name for name, _ in spelt]).T)
    subjects, number = np.unique([subject for _, subject in spelt], return_inverse=True)
    return words, names, subjects, csr_array((np.ones(len(number), np.float32), (np.arange(len(number)), number)))
