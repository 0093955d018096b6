"""Chooses terms for a prompt, which holds a few dozen where a collection has thousands."""

import re
from collections.abc import Callable, Sequence

import numpy as np
from rapidfuzz import fuzz, process

from prereq.ingest.speech.whisper.tokens import PROMPT_TOKENS

_WORD = re.compile(r"[^\W\d_]{2,}")
_MIN_SIMILARITY = 75  # of 100
_LONGEST_TERM = 60  # characters


class Glossary:
    def __init__(self, terms: Sequence[str], encode: Callable[[str], list[int]]) -> None:
        terms = [
            term for term in dict.fromkeys(" ".join(term.split()) for term in terms) if 0 < len(term) <= _LONGEST_TERM
        ]
        fits = len(encode(" " + ", ".join(terms))) <= PROMPT_TOKENS
        self.always = terms if fits else []
        # Whisper spells the words that have a token of their own without help.
        self._rare = {
            term: rare
            for term in ([] if fits else terms)
            if (rare := [word for word in _words(term) if len(encode(f" {word}")) > 1])
        }
        self._terms = list(self._rare)
        self._spellings = ["".join(_words(term)) for term in self._terms]

    def misspelt(self, draft: str) -> list[str]:
        """The terms that some words of the draft look like without spelling them, the most alike first."""
        words = _words(draft)
        if not words or not self._terms:
            return []
        runs = ["".join(words[first : first + size]) for size in range(1, 5) for first in range(len(words))]
        similarity = process.cdist(self._spellings, runs, scorer=fuzz.ratio, score_cutoff=_MIN_SIMILARITY).max(axis=1)
        ranked = [self._terms[index] for index in np.argsort(-similarity, kind="stable") if similarity[index]]
        text = " ".join(words)
        return [term for term in ranked if any(word.removesuffix("s") not in text for word in self._rare[term])]


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())
