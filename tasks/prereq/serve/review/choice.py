"""Chooses the pairs whose answers would teach the model most.

A pair is worth asking about when the model doubts it, when its answer would settle other doubtful pairs through
chains, and when its items have much doubt and few answers.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, eye_array

from prereq.core.pairs import Floats, Labels, Pairs
from prereq.core.reach import closure
from prereq.core.threads import blocks, parallel_map

_REPEAT = 0.7  # what a pair is still worth for each chosen pair that shares an item with it
_ALONGSIDE = 0.75  # a pair joins a question if it is worth this share of the first
_GROUP = 5  # pairs that one question has at most
_SHORTLIST = 5000  # chains are followed for this many pairs
_CHAIN = 3  # labels, beyond which a chain is not followed


def choose_pairs(pairs: Pairs, score: Floats, given: Labels, count: int) -> NDArray[np.int64]:
    """The rows of `pairs` to ask about, a dependent at a time and the most useful first. None has its reverse."""
    size = int(max(pairs.max(initial=0), given.pairs.max(initial=0))) + 1
    score = score.clip(1e-4, 1 - 1e-4)
    doubt = score * (1 - score)
    utility = doubt * np.sqrt(_neglect(pairs, doubt, given, size))
    rows = np.argsort(-utility, kind="stable")[:_SHORTLIST]
    utility = utility[rows] * np.sqrt(_settled(pairs, score, given, size, rows))

    shortlist = pairs[rows]
    chosen: list[int] = []
    while len(chosen) < count and utility.any():
        best = utility.argmax()
        alongside = np.flatnonzero((shortlist[:, 1] == shortlist[best, 1]) & (utility >= _ALONGSIDE * utility[best]))
        for row in alongside[np.argsort(-utility[alongside], kind="stable")][: min(_GROUP, count - len(chosen))]:
            chosen.append(int(row))
            shared = np.isin(shortlist, shortlist[row]).sum(axis=1)
            utility *= np.array([1, _REPEAT, 0])[shared]
    return rows[chosen]


def _neglect(pairs: Pairs, doubt: Floats, given: Labels, size: int) -> Floats:
    """The doubt for each answer so far, around the first item as a prerequisite and the second as a dependent."""
    total = np.zeros(len(pairs))
    for items, answered in zip(pairs.T, given.pairs.T, strict=True):
        total += (np.bincount(items, doubt, size) / (1 + np.bincount(answered, minlength=size)))[items]
    return total


def _settled(pairs: Pairs, score: Floats, given: Labels, size: int, rows: NDArray[np.int64]) -> Floats:
    """The doubt that an answer is expected to remove.

    A yes to "a before b" puts all that precedes a before all that follows b. A no rules out that anything which
    follows a comes before anything which precedes b.
    """
    doubt = csr_array((score * (1 - score), tuple(pairs.T)), shape=(size, size))
    # Squaring makes a likely link count for much more than a possible one.
    likely = csr_array((score**2, tuple(pairs.T)), shape=(size, size))
    follows = csr_array(likely.maximum(closure(given, size, _CHAIN)) + eye_array(size))
    precedes = csr_array(follows.T)

    def expected(some: NDArray[np.int64]) -> Floats:
        first, second = pairs[some].T
        by_yes = ((precedes[first] @ doubt) * follows[second]).sum(axis=1)
        by_no = ((follows[first] @ doubt) * precedes[second]).sum(axis=1)
        return score[some] * by_yes + (1 - score[some]) * by_no

    return np.concatenate([[], *parallel_map(expected, (rows[part] for part in blocks(len(rows), size)))])
