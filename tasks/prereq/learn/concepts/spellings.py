"""Chooses how a concept's name is spelt."""

from collections import Counter

import numpy as np

from prereq.learn.concepts.candidates import Candidates
from prereq.learn.concepts.vocabulary import Vocabulary
from prereq.text.lexicon import lexicon
from prereq.text.scan import split, stem

_MOST_USES = 200  # that are looked at
_LEAST_SINGULAR = 0.15  # of the uses. Below it a name is a plural, as "Maxwell's equations" is
_LONGEST_ACRONYM = 4


class Speller:
    def __init__(self, found: Candidates, known: Vocabulary) -> None:
        self._found, self._known, cues, prose = found, known, found.cues, found.prose
        is_possessive = prose.where(lambda token: "'" in token)[found.end - 1]
        self._in_heading = cues["within_title"] | cues["in_subheading"] | cues["is_line"]
        self._merit = 2 * ~is_possessive + ~self._in_heading
        stems, in_text = prose.scan.stems, ~prose.starts_sentence & ~prose.in_title
        capitalised = np.bincount(stems.numbers, in_text * np.where(prose.is_capitalised, 1, -1))
        self._proper = {stems.vocabulary[number] for number in np.flatnonzero(capitalised > 0)}

    def spell(self, candidate: int) -> str:
        """The commonest spelling in running text, where capitals mean something, and in the singular."""
        found, uses = self._found, self._found.uses(candidate)
        best = uses.start + np.flatnonzero(self._merit[uses] == self._merit[uses].max())[:_MOST_USES]
        singular = best[~found.cues["plural"][best]]
        is_plural, is_heading = len(singular) < _LEAST_SINGULAR * len(best), self._in_heading[best[0]]
        usual = self._known.spellings.get(found.keys[candidate])
        if usual and (is_plural or is_heading) and not usual.isupper():  # an "ear" is no EAR
            return usual
        best = best if is_plural else singular
        name = Counter(map(found.prose.quote, found.start[best], found.end[best])).most_common(1)[0][0]
        name = name.replace("_", " ").replace("\u2019", "'")
        if usual and usual.isupper() and name.islower() and name not in lexicon():  # "api", as captions have it
            return usual
        return " ".join(self._unheaded(word, name.isupper()) for word in name.split()) if is_heading else name

    def _unheaded(self, word: str, all_capitals: bool) -> str:
        is_acronym = word.isupper() and (
            not all_capitals or (len(word) <= _LONGEST_ACRONYM and stem(word) in self._proper)
        )
        if is_acronym or not (word.isupper() or all(part[1:] == part[1:].lower() for part in split(word))):
            return word
        return word.capitalize() if stem(word) in self._proper or "'" in word else word.lower()


def capitalised(name: str) -> str:
    """As at the start of a sentence, where "pH", "mRNA" and Greek letters keep their case."""
    first = name.split()[0]
    return name[0].upper() + name[1:] if name[0].isascii() and first[1:] == first[1:].lower() else name
