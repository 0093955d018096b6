"""Cuts a lecture where its vocabulary changes, by kernel change-point detection, or at its chapter marks."""

import re
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from prereq.learn.lectures.lecture import Lecture, Seconds
from prereq.text.stop_words import is_content
from prereq.text.tokens import Tokens

_BLOCK = 15  # seconds
_SHORTEST, _LONGEST = 6, 48  # blocks in a topic
_COST = 1.4  # of a cut. Cutting a run of unrelated blocks gains 1
_ANNOUNCED = 0.3  # taken off the cost where the speaker says that a topic begins

# "now let's talk about", "the next topic", "I want to come to"
ANNOUNCEMENT = re.compile(
    r"\b(?:(?:let's|let me|want to|wanna|wanted to|like to|ready to|time to|can i) (?:\w+ ){0,2}"
    r"(?:talk|speak|look at|move|turn to|switch|come to|discuss|introduce|start|begin|explain|go on)"
    r"|(?:next|second|third|other|another|new|last|final) (?:topic|subject|idea|question|step|part)"
    r"|brings (?:us|me) to|moving on|ready (?:now )?for|now comes)\b"
)


def topic_starts(lecture: Lecture) -> Seconds:
    """The first is where the speech starts."""
    if len(lecture.chapters) > 1:
        return np.unique([lecture.starts[0], *(chapter["start"] for chapter in lecture.chapters)]).clip(max=lecture.end)
    _, first = np.unique(lecture.starts // _BLOCK, return_index=True)
    bounds = [*lecture.offsets[first], len(lecture.text)]
    blocks = [lecture.text[start:end].lower() for start, end in pairwise(bounds)]
    costs = _COST - _ANNOUNCED * np.array([bool(ANNOUNCEMENT.search(block)) for block in blocks])
    return lecture.starts[first[_best_cuts(_cohesion(_vectors(blocks)), costs)]]


def _vectors(blocks: list[str]) -> csr_array:
    """Of unit length. A word counts for less the more of the lecture's blocks have it."""
    tokens = Tokens.read(blocks)
    present = tokens.counts().sign()
    rarity = np.log((len(blocks) + 1) / present.sum(axis=0)) * np.array(list(map(is_content, tokens.vocabulary)))
    weighted = present.multiply(rarity)
    return csr_array(weighted.multiply(1 / np.sqrt(weighted.power(2).sum(axis=1) + 1e-9)[:, None]))


def _cohesion(vectors: csr_array) -> NDArray[np.float64]:
    """At [end, length]: the summed cosines of the `length` + 1 blocks up to `end`, divided by their number."""
    size = vectors.shape[0]
    earlier = np.zeros((size, _LONGEST))  # each block's cosines with those before it
    for start in range(0, size, 8 * _LONGEST):  # in pieces, so that memory grows linearly
        low, high = max(0, start - _LONGEST), min(size, start + 8 * _LONGEST)
        cosines = (vectors[start:high] @ vectors[low:high].T).toarray()
        columns = np.arange(start, high)[:, None] - np.arange(_LONGEST) - low
        earlier[start:high] = np.take_along_axis(cosines, columns.clip(min=0), axis=1) * (columns >= 0)
    earlier[:, 0] = 0.5
    total = 2 * earlier.cumsum(axis=1)
    for length in range(1, _LONGEST):
        total[1:, length] += total[:-1, length - 1]
    return total / np.arange(1, _LONGEST + 1)


def _best_cuts(cohesion: NDArray[np.float64], costs: NDArray[np.float64]) -> list[int]:
    """The first block of each topic."""
    size = len(cohesion)
    opened, came_from = np.full(size + 1, -np.inf), np.zeros(size + 1, int)
    opened[0] = 0
    for end in range(_SHORTEST, size + 1):
        starts = np.arange(max(0, end - _LONGEST), end - _SHORTEST + 1)
        totals = opened[starts] + cohesion[end - 1, end - 1 - starts]
        came_from[end] = starts[totals.argmax()]
        opened[end] = totals.max() - (costs[end] if end < size else 0)
    cuts = [came_from[size]]
    while cuts[-1]:
        cuts.append(came_from[cuts[-1]])
    return cuts[::-1]
