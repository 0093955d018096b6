"""Scores how well a sentence says what a phrase in it means."""

import numpy as np
from numpy.typing import NDArray

from prereq.learn.concepts.prose import Flags, Places, Prose

_CUE_MERITS = {
    **{"stated": 6, "defined_as": 5, "defined_as_kind": 5, "after_called": 3.5, "defined_of": 3.5, "named_later": 3},
    **{"before_which_is": 3, "identified": 3, "defined": 2.5, "defined_in_general": 2, "defined_in_clause": 2},
    **{"conditional": 2, "labelled": 2, "renamed": 1, "named": 1},
    **{"whole": 3, "emphasised": 2, "subject": 1, "opens_sentence": 1},
    **{"in_example": -1.5, "in_story": -1.5, "in_address": -1, "with_numbers": -0.5, "in_question": -5},
}
# Words that show what a sentence is about: what a thing is and does, or else the book itself, an opinion or one case.
_WORD_MERITS = {
    "which that whose when per ratio product sum rate measure device instrument process property ability": 0.4,
    "fig figure table eq eqs equation chapter section above below earlier already later shall will": -1.5,
    "important useful elegant interesting familiar famous rather quite crucial": -1.5,
    "example also not neither although though however unless": -1.2,
    "we us our": -0.7,
    "let suppose": -5,
    "unit units dimension dimensions name word": -0.5,
}
_NARROWS = "that which whose when where of in per by with for to from between"
_COMMANDS = "find calculate determine show obtain estimate"


def sentence_merit(prose: Prose, cues: dict[str, Flags], start: Places) -> NDArray[np.float64]:
    """For each phrase, given by its cues and its first token. A heading has no merit at all."""
    sentence = prose.sentence[start]
    merit = np.sum([merit * cues[name] for name, merit in _CUE_MERITS.items()], axis=0)
    merit += np.sum([merit * prose.sentence_has(words) for words, merit in _WORD_MERITS.items()], axis=0)[sentence]
    merit += 2 * prose.plainness[sentence] + 0.3 * np.bincount(prose.sentence, prose.is_content)[sentence].clip(max=8)
    merit -= 4 * prose.one_of(_COMMANDS)[prose.sentence_bounds[sentence]]
    # "Magnets attract iron" speaks of all magnets, and "The magnet is moved" of one.
    is_general = cues["opens_sentence"] & ~cues["after_the"]
    merit += is_general * (1 + 2 * (cues["defined_later"] & ~cues["whole_right"]))
    # "Tin is a soft metal" gives its class, but not what sets it apart.
    merit -= 3 * (cues["defined"] & ~prose.sentence_has(_NARROWS)[sentence])
    # "A gas is said to be ideal" defines "ideal", and "The mass of a unit volume is called density" defines density.
    is_named = cues["after_called"] | cues["named_later"] | cues["renamed"] | cues["defined_as"]
    merit -= 3 * (prose.sentence_has("said called termed defined")[sentence] & ~is_named & ~cues["is_a"])
    return np.where(cues["within_title"], -np.inf, merit)
