"""Chooses the sentence that describes a concept."""

from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from prereq.learn.concepts.candidates import Candidates
from prereq.learn.concepts.quotations import quotation

_NARROWING = "that which whose when where of in per by with for to from between"
_TRIED = 25  # of a candidate's best uses, as some cannot be quoted


class Describer:
    def __init__(self, found: Candidates, merit: NDArray[np.float64]) -> None:
        cues = found.cues
        self._found, self._merit = found, merit
        self._quotation = cache(partial(quotation, found.prose))
        is_aside = cues["in_story"] | cues["in_example"] | cues["in_question"]
        self._defines = cues["defines"] & cues["whole_left"] & ~is_aside
        # "Tin is a soft metal" gives its class, but not what sets it apart.
        self._defines &= ~cues["is_a"] | found.prose.in_sentence_with(_NARROWING)[found.start]

    def describe(self, candidate: int) -> tuple[bool, str | None]:
        """Whether a sentence defines it, and the best quotation. There is none where all are fragments or formulae."""
        found, uses = self._found, self._found.uses(candidate)
        quotations = []
        for use in uses.start + np.lexsort((-self._merit[uses], ~self._defines[uses]))[:_TRIED]:
            if not found.cues["within_title"][use] and (
                quoted := self._quotation(found.prose.sentence[found.start[use]])
            ):
                defines = bool(self._defines[use] or (quoted.is_statement and found.cues["is_law"][use]))
                quotations.append((defines, not quoted.lacks_context, quoted.text))
                if defines and not quoted.lacks_context:
                    break
        defines, _, text = max(quotations, key=lambda each: each[:2], default=(False, False, None))
        return defines, text
