"""Mends terms that were misheard, such as "Graham-Schmidt" for "Gram-Schmidt".

A wrong mending changes what the teacher said, so words must sound like the term, nearly spell it, mean nothing in the
collection's own texts, and hardly occur in any other company.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, compress

from rapidfuzz import fuzz

from prereq.text.names import match_key
from prereq.text.stop_words import is_content

Words = tuple[str, ...]

_WORD = re.compile(r"[^\W_]+(?:['\u2019][^\W_]+)?")
_SPELLINGS = [("ph", "f"), ("c(?=[eiy])|z", "s"), ("[cq]", "k"), ("x", "ks"), ("^[aeiou]", "A"), ("[aeiouhwy']", "")]
_LONGEST = 3  # words in a term
_FEWEST_SOUNDS = 4
_SIMILAR_PHRASE, _SIMILAR_WORD = 75, 85  # of 100
_COMPANY = 1 / 3  # of a word's uses that must be in the misheard phrase
_SLIP = 0.1  # as often as the term is heard rightly
_BREAK = "\x1f"  # between segments. Patterns take it for a space


class Mender:
    def __init__(self, titles: Iterable[str], written: Iterable[str], known: Iterable[str]) -> None:
        """`titles` and `written` are the collection's own names and texts. `known` are the curriculum's names."""
        titled = [_words(title) for title in titles]
        self._own = {run for words in titled for run in _runs(words) if all(map(is_content, run))}
        self._written = set(chain(*titled, chain.from_iterable(map(_words, written))))
        self._terms = defaultdict(list)
        for term in sorted(self._own | {tuple(_words(name)) for name in known}):
            if len(sound := "".join(map(_sound, term))) >= _FEWEST_SOUNDS:
                self._terms[sound].append(term)

    def mendings(self, spoken: Iterable[str]) -> dict[Words, Words]:
        """The term for each run of words that stands for one."""
        uses: Counter[str] = Counter()
        heard: Counter[Words] = Counter()
        for words in map(_words, spoken):
            uses.update(words)
            sounds = map("".join, _runs(list(map(_sound, words))))
            heard.update(compress(_runs(words), map(self._terms.__contains__, sounds)))
        found = {}
        for run, count in heard.items():
            terms = self._terms["".join(map(_sound, run))]
            if not all(map(is_content, run)) or _key(run) in map(_key, terms):
                continue
            fitting = [
                term
                for term in terms
                if any(
                    word not in term and word not in self._written and count >= _COMPANY * uses[word] for word in run
                )
                and self._stands_for(run, term, is_slip=count <= _SLIP * heard[term], is_said=term in heard)
            ]
            if len(fitting) == 1:
                found[run] = fitting[0]
        return found

    def _stands_for(self, run: Words, term: Words, is_slip: bool, is_said: bool) -> bool:
        if "".join(run) == "".join(term):  # "eigen value"
            return len(run) > len(term) and (is_said or term in self._own)
        wrong = [(word, right) for word, right in zip(run, term, strict=False) if word != right]
        if len(run) != len(term) or len(wrong) > 1:
            return False
        [(word, right)] = wrong
        is_inflection = word.startswith(right) or right.startswith(word)
        is_term = (word,) in self._terms.get(_sound(word), ())  # an alkene is no misheard alkane
        if len(word) < 4 or is_inflection or is_term:
            return False
        is_expected = is_slip or term in self._own
        if len(term) == 1:
            return is_expected and fuzz.ratio(word, right) >= _SIMILAR_WORD and not _is_english(word)
        return fuzz.ratio("".join(run), "".join(term)) >= _SIMILAR_PHRASE and (is_expected or not _is_english(word))


def mend(segments: Sequence[str], mendings: dict[Words, Words]) -> list[str]:
    """Case and punctuation stay as they were."""
    text = _BREAK.join(segment.replace(_BREAK, " ") for segment in segments)
    present = set(_words(text))
    for run, term in mendings.items():
        if present.issuperset(run):
            pattern = r"\b" + r"([\s-]+)".join(f"({re.escape(word)})" for word in run) + r"\b"
            text = re.sub(pattern, partial(_respelt, term), text, flags=re.IGNORECASE)
    return text.split(_BREAK) if segments else []


def _respelt(term: Words, found: re.Match[str]) -> str:
    words, gaps = found.groups()[::2], found.groups()[1::2]
    if len(words) > len(term) and _BREAK in found[0]:  # no word can span two segments
        return found[0]
    return "".join(gap + _cased(right, word) for gap, right, word in zip(("", *gaps), term, words, strict=False))


def _cased(word: str, like: str) -> str:
    if word == like.lower():
        return like
    return word.upper() if like.isupper() else word.capitalize() if like[0].isupper() else word


@lru_cache(200_000)
def _sound(word: str) -> str:
    """The consonants as they are spoken."""
    for spelling, sound in _SPELLINGS:
        word = re.sub(spelling, sound, word)
    return re.sub(r"(.)\1+", r"\1", word)


def _is_english(word: str) -> bool:
    from wordfreq import word_frequency  # slow to import

    return word_frequency(word, "en") > 0


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _key(words: Words) -> str:
    return match_key(" ".join(words))


def _runs(words: Sequence[str]) -> Iterator[Words]:
    for size in range(1, _LONGEST + 1):
        yield from zip(*(words[skip:] for skip in range(size)), strict=False)
