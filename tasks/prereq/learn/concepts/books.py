"""Tells which of a collection's books are of one subject, so that an unrelated book changes nothing in the others."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from prereq.core.lake import Row

FEWEST_CONCEPTS = 10  # with fewer, a book joins the one that is most like it, and a subject is too small to judge
_IN_USE = 3  # mentions from which a book uses a concept
# Two books are of one subject if either uses this share of the concepts that the other teaches. Unrelated books share
# about a tenth, through words such as "Value".
_RELATED = 0.27


def subject_of_books(teaches: csr_array, mentions: csr_array) -> NDArray[np.int64]:
    """Both have a row per book and a column per concept."""
    books, uses = teaches.shape[0], (mentions >= _IN_USE).astype(np.float32)
    counts, shared = teaches.sum(axis=1), (teaches @ uses.T).tocoo()
    is_close = (shared.data >= _RELATED * counts[shared.row]) & (counts[shared.row] >= FEWEST_CONCEPTS)
    small = np.flatnonzero(counts < FEWEST_CONCEPTS)
    alike = (mentions.sign()[small] @ teaches.T).tolil()
    alike[np.arange(len(small)), small] = 0
    small, nearest = (each[alike.sum(axis=1) > 0] for each in (small, alike.tocsr().argmax(axis=1)))
    ends = np.append(shared.row[is_close], small), np.append(shared.col[is_close], nearest)
    return connected_components(csr_array((np.ones(len(ends[0])), ends), (books, books)), directed=False)[1]


def may_teach(books: Sequence[str], concepts: Sequence[Row], mentions: csr_array) -> NDArray[np.bool_]:
    """A row per book. A proposed concept is taught only in the subjects whose books proposed it."""
    number = {book: place for place, book in enumerate(books)}
    proposed = np.zeros((len(books), len(concepts)), np.float32)
    for concept, row in enumerate(concepts):
        proposed[[number[book] for book in row["proposed_in"] or [] if book in number], concept] = 1
    subject = subject_of_books(csr_array(proposed), mentions)
    return (np.equal.outer(subject, subject) @ proposed > 0) | ~proposed.any(axis=0)
