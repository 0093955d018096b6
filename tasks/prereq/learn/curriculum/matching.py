"""Matches a collection's items softly to the curriculum's entries."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.special import softmax

from prereq.core.pairs import Floats
from prereq.core.threads import blocks, parallel_map
from prereq.learn.curriculum.graph import Curriculum
from prereq.learn.models.neighbours import highest

_CONTENDERS = 24  # spellings
_CONTEXT = 0.4  # the share of a match that an item's surroundings decide. Its name decides the rest
_SHARP, _WIDE = 0.025, 0.07  # temperatures, in cosines


@dataclass(frozen=True)
class Matches:
    """A row per item and a column per entry. Each row sums to one."""

    curriculum: Curriculum
    sharp: csr_array  # which entry the item is
    wide: csr_array  # which entries it is like
    fit: Floats  # per item, the cosine with its best entry


def match(titles: Floats, context: Floats, curriculum: Curriculum) -> Matches:
    """`titles` and `context` have a unit vector per item."""
    parts = blocks(len(titles), len(curriculum.owner))
    found = parallel_map(lambda rows: _contenders(titles[rows], context[rows], curriculum), parts)
    entry, fit = map(np.concatenate, zip(*found, strict=True))

    def weights(temperature: float) -> csr_array:
        share = softmax(fit / temperature, axis=1)
        kept = share > 0.02
        share /= (share * kept).sum(axis=1, keepdims=True)
        return csr_array((share[kept], (np.nonzero(kept)[0], entry[kept])), (len(titles), len(curriculum.entries)))

    return Matches(curriculum, weights(_SHARP), weights(_WIDE), fit.max(axis=1))


def _contenders(titles: Floats, context: Floats, curriculum: Curriculum) -> tuple[np.ndarray, Floats]:
    fit = (1 - _CONTEXT) * titles @ curriculum.spellings.T
    fit += _CONTEXT * context @ curriculum.context.T
    chosen = highest(fit, _CONTENDERS)
    # Some encoders find all texts alike, so cosines are measured from that of unrelated names.
    floor = curriculum.unrelated
    return curriculum.owner[chosen], (np.take_along_axis(fit, chosen, axis=1) - floor) / (1 - floor)
