"""Chooses how a concept is spelt, and the sentence that describes it."""

from collections import Counter
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from prereq.learn.concepts.candidates import Candidates
from prereq.learn.concepts.prose import Flags

_FEWEST_TOKENS, _MOST_TOKENS = 6, 70
_LEAST_PLAINNESS = 0.75
_POINTS_BACK = "this these that such it they those"
_ASIDES = "fig figure table example eq activity chapter section we you us our your let"
_MOST_SPELLINGS = 200


class Describer:
    def __init__(self, found: Candidates) -> None:
        self._found, self._prose = found, found.prose

    def name(self, candidate: int) -> str:
        """The commonest spelling in running text, where capitals mean something, and in the singular if it has one."""
        uses = self._found.uses(candidate)
        merit = self._spelling_merit[uses]
        best = uses.start + np.flatnonzero(merit == merit.max())[:_MOST_SPELLINGS]
        spellings = Counter(map(self._prose.quote, self._found.start[best], self._found.end[best]))
        name = spellings.most_common(1)[0][0].replace("_", " ").replace("\u2019", "'")
        if self._is_display[best[0]] and (name.istitle() or (name.isupper() and len(name) > 5)):
            name = name.lower()
        # "pH" and "mRNA" keep their case.
        return name[0].upper() + name[1:] if name.split()[0][1:] == name.split()[0][1:].lower() else name

    def description(self, candidate: int) -> tuple[float, str | None]:
        """The best sentence, after its merit."""
        uses = self._found.uses(candidate)
        use = uses.start + int(self._sentence_merit[uses].argmax())
        if self._sentence_merit[use] == -np.inf:
            return -np.inf, None
        sentence, bounds = self._prose.sentence[self._found.start[use]], self._prose.sentence_bounds
        first = sentence - (self._points_back[sentence] and self._has_lead_in[sentence])
        return float(self._sentence_merit[use]), self._prose.quote(bounds[first], bounds[sentence + 1])

    @cached_property
    def _is_display(self) -> Flags:
        cues = self._found.cues
        return cues["within_title"] | cues["in_subheading"] | cues["is_line"]

    @cached_property
    def _spelling_merit(self) -> NDArray[np.int64]:
        found = self._found
        is_possessive = self._prose.where(lambda token: "'" in token)[found.end - 1]
        return 4 * ~self._is_display + 2 * ~found.cues["plural"] - 8 * is_possessive

    @cached_property
    def _is_readable(self) -> Flags:
        """For each sentence, whether it is whole, and words rather than formulae."""
        prose, bounds = self._prose, self._prose.sentence_bounds
        first, last, length = bounds[:-1], bounds[1:] - 1, np.diff(bounds)
        stops = prose.one_of(".")
        is_whole = prose.is_capitalised[first] & (stops[last] | (stops[last - 1] & ~prose.is_word[last]))
        has_grammar = np.bincount(prose.sentence, prose.is_grammar) > 0
        fits = (length >= _FEWEST_TOKENS) & (length <= _MOST_TOKENS) & (prose.plainness >= _LEAST_PLAINNESS)
        return is_whole & has_grammar & fits & ~prose.in_title[first]

    @cached_property
    def _points_back(self) -> Flags:
        """ "This is called inertia" needs the sentence before it."""
        return self._prose.one_of(_POINTS_BACK)[self._prose.sentence_bounds[:-1]]

    @cached_property
    def _has_lead_in(self) -> Flags:
        return np.roll(self._is_readable, 1) & ~self._prose.starts_paragraph[self._prose.sentence_bounds[:-1]]

    @cached_property
    def _sentence_merit(self) -> NDArray[np.float64]:
        found, prose, cues = self._found, self._prose, self._found.cues
        has_aside = np.bincount(prose.sentence, prose.one_of(_ASIDES)) > 0
        dangles = self._points_back * np.where(self._has_lead_in, 0.5, 2)
        readability = np.where(self._is_readable, 8 * (prose.plainness - 1) - has_aside - dangles, -np.inf)
        is_first = np.arange(len(found.start)) == found.bounds[found.candidate]
        merit = found.strength + 2 * cues["whole"] + 0.5 * (cues["opens_sentence"] + is_first * 1.0)
        return np.where(cues["in_summary"], -np.inf, merit + readability[prose.sentence[found.start]])
