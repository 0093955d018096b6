"""Finds where texts use terms, and which of those sentences define them."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from prereq.text.mentions import Names
from prereq.text.phrases import tokens
from prereq.text.stop_words import is_content
from prereq.text.tokens import Tokens, words

_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[^a-z])|\n\s*\n|\s[\u2022\u25aa]\s")
_LONGEST_SENTENCE = 400
_BEFORE_NOUN = re.compile(
    "an?|the|this|its|their|each|every|about|and|as|at|between|by|for|from|in|of|on|with|called|termed|use|using"
)
_NAMING = re.compile(r"\b(?:called|known as|termed|referred to as|we call (?:this|it|these|them))(?: an?| the)?$")
# "The code that called the function" names nothing, and "a function called circle" names one thing in a program.
_NOT_NAMING = re.compile(
    r"\b(?:that|which|who|you|ha(?:ve|s|d)) called the$|\b(?:class|file|function|module|variable) called$"
)
_OPENING = re.compile(r"(?:^|, )(?:an?|the)$|^$")
_COPULA = re.compile(r"(?:(?:is|are) (?:an?|the|defined)|refers? to|means|consists? of)\b")


@dataclass(frozen=True)
class Use:
    term: int
    sentence: str
    is_prose: bool  # not a fragment, a formula, program code or a table of contents
    is_noun: bool  # "sort" is in "a stable sort", but not in "a sort key" or "to sort it"
    describes: bool  # "The X is the ...", which may be about one X only, or a definition
    defines: bool  # "... is called X" or "An X is a ..."


class Terms:
    def __init__(self, names: Sequence[str]) -> None:
        self._index = Names([[name] for name in names])
        self._lengths = [len(words(name)) for name in names]

    def uses(self, text: str) -> Iterator[Use]:
        sentences = list(_sentences(text))
        spelt = list(map(tokens, sentences))
        found = self._index.find(Tokens.of(spelt).replaced(_words_or_mark)).tolist()
        for row, mentions in groupby(found, itemgetter(0)):
            sentence, written, prose = sentences[row], spelt[row], _is_prose(sentences[row])
            # One token can hold several words, as "left-leaning" does.
            places = [place for place, token in enumerate(written) for _ in _words_or_mark(token)] + [len(written)]
            for _, term, start in mentions:
                first, end = places[start], places[min(start + self._lengths[term], len(places) - 1)]
                before, after = " ".join(written[max(first - 5, 0) : first]), written[end : end + 2]
                is_noun = not (after and is_content(after[0])) and (not first or _may_precede_noun(written[first - 1]))
                named = prose and is_noun and bool(_NAMING.search(before)) and not _NOT_NAMING.search(before)
                subject = prose and bool(_OPENING.search(before) and _COPULA.match(" ".join(after)))
                defines = named or (subject and not before.endswith("the"))
                yield Use(term, sentence, prose, is_noun, named or subject, defines)


def _may_precede_noun(token: str) -> bool:
    return is_content(token) or not token.isalpha() or bool(_BEFORE_NOUN.fullmatch(token))


@lru_cache(maxsize=200_000)
def _words_or_mark(token: str) -> list[str]:
    return words(token) or [token]


def _sentences(text: str) -> Iterator[str]:
    """A transcript with no full stops is cut by length instead."""
    for sentence in _SENTENCE_END.split(text):
        sentence = " ".join(sentence.split())
        yield from [sentence] if len(sentence) <= _LONGEST_SENTENCE else textwrap.wrap(sentence, _LONGEST_SENTENCE)


def _is_prose(sentence: str) -> bool:
    parts = sentence.split()
    is_lettered = sum(map(str.isalpha, sentence)) + len(parts) >= 0.9 * len(sentence)
    return len(parts) > 5 and is_lettered and sum(map(str.istitle, parts)) < len(parts) / 2
