"""Chooses the sentence that describes a concept."""

import re
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from prereq.learn.concepts.candidates import Candidates
from prereq.learn.concepts.prose import Flags
from prereq.learn.concepts.spellings import capitalised

_FEWEST_TOKENS, _MOST_TOKENS = 6, 70
_LEAST_PLAINNESS = 0.7
_POINTS_BACK = "that it they those"
_CUE_MERITS = {
    **{"whole": 2, "named": 4, "defined": 2, "defined_in_general": 2, "is_defined": 2, "defined_of": 3},
    **{"conditional": 2, "emphasised": 1, "introduced": 0.5, "renamed": 1, "glossed": 0.5, "complement": 0.5},
    **{"subject": 0.5, "opens_sentence": 0.5, "in_definition": 0.5},
    **{"in_example": -1, "in_story": -1, "in_address": -1, "with_numbers": -0.5},
}
_REFERENCE = re.compile(r"\s*[(\[](?:see )?(?:(?:Fig|Eq|Table|Sec|Chapter)[^()\[\]]*(?:\([^()]*\))?)?[)\]](?=[\s.,])")
_CONNECTIVE = re.compile(
    r"^(?:Therefore,|Thus,?|Hence,?|However,|So,?|Then,|Now,|But|Similarly,|Remember,|In short,|In other words,"
    r"|In fact,|On the other hand,) "
)


class Describer:
    def __init__(self, found: Candidates) -> None:
        self._found, self._prose = found, found.prose

    def describe(self, candidate: int) -> tuple[float, str | None]:
        """The best sentence, after its merit. There is none where all are fragments or formulae."""
        uses = self._found.uses(candidate)
        use = uses.start + int(self._merit[uses].argmax())
        if self._merit[use] == -np.inf:
            return -np.inf, None
        sentence, bounds = self._prose.sentence[self._found.start[use]], self._prose.sentence_bounds
        first = sentence - (self._points_back[sentence] and self._has_lead_in[sentence])
        text = self._prose.quote(bounds[first], bounds[sentence + 1])
        return float(self._merit[use]), capitalised(_CONNECTIVE.sub("", _REFERENCE.sub("", text)))

    @cached_property
    def _is_readable(self) -> Flags:
        """For each sentence, whether it is whole, and words rather than formulae."""
        prose, bounds = self._prose, self._prose.sentence_bounds
        first, last, length = bounds[:-1], bounds[1:] - 1, np.diff(bounds)
        stops = prose.one_of(".")
        is_whole = prose.is_capitalised[first] & (stops[last] | (stops[last - 1] & ~prose.is_word[last]))
        is_prose = (prose.plainness >= _LEAST_PLAINNESS) & (np.bincount(prose.sentence, prose.is_grammar) > 0)
        return is_whole & is_prose & (length >= _FEWEST_TOKENS) & (length <= _MOST_TOKENS) & ~prose.in_title[first]

    @cached_property
    def _points_back(self) -> Flags:
        """A sentence such as "This is called inertia" needs the one before it."""
        prose, first = self._prose, self._prose.sentence_bounds[:-1]
        refers = prose.one_of("this these such") | prose.begins("so thus", "formed obtained produced")
        is_early = np.arange(len(prose)) - first[prose.sentence] < 5
        return prose.one_of(_POINTS_BACK)[first] | (np.bincount(prose.sentence, refers & is_early) > 0)

    @cached_property
    def _has_lead_in(self) -> Flags:
        return np.roll(self._is_readable, 1) & ~self._prose.starts_paragraph[self._prose.sentence_bounds[:-1]]

    @cached_property
    def _merit(self) -> NDArray[np.float64]:
        """Of each use's sentence."""
        found, prose, cues = self._found, self._prose, self._found.cues

        def count(flags: Flags) -> NDArray[np.float64]:
            return np.bincount(prose.sentence, flags).astype(np.float64)

        style = (
            4 * prose.plainness + 0.2 * count(prose.is_content).clip(max=8) - count(prose.one_of("= not")).clip(max=2)
        )
        style -= 3 * prose.one_of("find calculate determine show obtain estimate what")[prose.sentence_bounds[:-1]]
        style -= 3 * (count(prose.one_of("(")) != count(prose.one_of(")")))
        style -= self._points_back * np.where(self._has_lead_in, 0.5, 2.5)
        style -= count(prose.one_of("fig figure table eq equation chapter section also")) > 0
        where = found.candidate * len(prose.passages) + prose.passage[found.start]
        is_early = np.arange(len(where)) - np.searchsorted(where, where) < 3
        is_taught_here = np.isin(where, where[cues["in_title"] | (found.strength >= 3)])
        merit = np.sum([merit * cues[name] for name, merit in _CUE_MERITS.items()], axis=0)
        merit += 1.5 * (cues["subject"] & ~cues["after_the"]) + 2 * (
            cues["opens_sentence"] & cues["defined_later"] & ~cues["defined"]
        )
        # "A gas is said to be ideal" defines "ideal".
        merit -= 4 * (cues["is_defined"] & (count(prose.one_of("said")) > 0)[prose.sentence[found.start]])
        merit += is_taught_here * (1.5 + is_early) + style[prose.sentence[found.start]]
        return np.where(self._is_readable[prose.sentence[found.start]] & ~cues["in_summary"], merit, -np.inf)
