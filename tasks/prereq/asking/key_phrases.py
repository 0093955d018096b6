"""Phrases that recur in one section and are rare elsewhere. They show what it is about, in any language with spaces."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from math import log

import numpy as np

from prereq.asking.course import Course
from prereq.text.scan import Key, key, stem
from prereq.text.stop_words import is_content

_RUN = re.compile(r"[^\W\d_]+(?:[-'\u2019 ][^\W\d_]+)*")  # words with no punctuation between them
_LONGEST = 4  # words
_CHARACTERS_PER_PHRASE = 2000
_NEARLY_ALWAYS = 0.7
_FUNCTION_WORDS, _FUNCTION_WORD_LETTERS = 100, 4  # in any language they are among the commonest, and short


class KeyPhrases:
    """Gives each phrase once, and none that is a candidate term already."""

    def __init__(self, course: Course) -> None:
        self._course, uses, self._spread = course, Counter[str](), Counter[str]()
        for stems in course.stems:
            counts = stems.counts()
            uses.update(dict(zip(stems.vocabulary, counts.sum(axis=0).tolist(), strict=True)))
            self._spread.update(dict(zip(stems.vocabulary, np.sum(counts > 0, axis=0).tolist(), strict=True)))
        self._function_words = {
            word
            for word, _ in uses.most_common(_FUNCTION_WORDS)
            if len(word) <= _FUNCTION_WORD_LETTERS and 2 * self._spread[word] > len(course.sections)
        }
        self._given = {
            key(name) for unit in course.units for term in unit.terms for name in [term["concept"], *term["aliases"]]
        }

    def of(self, section: int, terms: int) -> list[str]:
        """They make up for the candidate `terms` that a section of its length lacks."""
        text = self._course.sections[section].text
        counts = {phrase: count for phrase, count in Counter(self._phrases(text)).items() if count > 1}
        # "Dependent" is no phrase of its own where it is nearly always "dependent variable".
        inside = {
            part
            for phrase, count in counts.items()
            for part in self._phrases(phrase)
            if part != phrase and count >= _NEARLY_ALWAYS * counts.get(part, 0)
        }
        scores = {phrase: self._score(key(phrase), count) for phrase, count in counts.items() if phrase not in inside}
        chosen: list[str] = []
        for phrase in sorted(scores, key=lambda phrase: -scores[phrase]):
            if terms + len(chosen) > len(text) // _CHARACTERS_PER_PHRASE:
                break
            if key(phrase) not in self._given and not any(_overlap(phrase, other) for other in chosen):
                self._given.add(key(phrase))
                chosen.append(phrase)
        return chosen

    def _phrases(self, text: str) -> Iterator[str]:
        for run in _RUN.findall(text.lower()):
            words = run.split()
            ends = [at for at, word in enumerate(words) if self._can_end(word)]
            for place, start in enumerate(ends):
                yield from (
                    " ".join(words[start : end + 1]) for end in ends[place:][:_LONGEST] if end - start < _LONGEST
                )

    def _can_end(self, word: str) -> bool:
        return len(word) > 2 and is_content(word) and stem(word) not in self._function_words

    def _score(self, words: Key, count: int) -> float:
        """Tf-idf, in which a phrase outweighs a word, since it is more often a term."""
        texts = 2 * len(self._course.sections)
        rarity = max((log(texts / max(1, self._spread[word])) for word in words), default=0)
        return log(count) * rarity * (2 if len(words) > 1 else 1)


def _overlap(one: str, other: str) -> bool:
    return not set(pairwise(one.split())).isdisjoint(pairwise(other.split()))
