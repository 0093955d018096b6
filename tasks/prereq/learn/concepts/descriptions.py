"""Chooses the sentence that describes a concept."""

from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from prereq.learn.concepts.candidates import Candidates
from prereq.learn.concepts.quotations import quotation
from prereq.learn.concepts.sentence_merit import sentence_merit

_TRIED = 25  # of a candidate's best uses, as some cannot be quoted
_STATEMENT, _NO_CONTEXT = 5, -2.5  # merits of a quotation


class Describer:
    def __init__(self, found: Candidates) -> None:
        self._found, self._merit = found, description_merit(found)
        self._quotation = cache(partial(quotation, found.prose))

    def describe(self, candidate: int) -> tuple[float, str | None]:
        """The best quotation, after its merit. There is none where all are fragments or formulae."""
        found, uses = self._found, self._found.uses(candidate)
        best: tuple[float, str | None] = -np.inf, None
        for use in uses.start + np.argsort(-self._merit[uses], kind="stable")[:_TRIED]:
            if self._merit[use] + _STATEMENT <= best[0]:
                break
            if quoted := self._quotation(found.prose.sentence[found.start[use]]):
                is_stated = quoted.is_statement and found.cues["is_law"][use]
                merit = float(self._merit[use] + (_STATEMENT if is_stated else _NO_CONTEXT * quoted.lacks_context))
                best = max(best, (merit, quoted.text), key=lambda pair: pair[0])
        return best


def description_merit(found: Candidates) -> NDArray[np.float64]:
    """The merit of each use's sentence, with more for the first uses in a section that teaches the phrase."""
    place = found.candidate * len(found.prose.passages) + found.prose.passage[found.start]
    is_early = np.arange(len(place)) - np.searchsorted(place, place) < 3
    is_taught_here = np.isin(place, place[found.cues["in_title"] | (found.strength >= 3)])
    has_own_section = np.isin(place, place[found.cues["is_title"]])
    return sentence_merit(found.prose, found.cues, found.start) + is_taught_here * (1.5 + is_early) + has_own_section
