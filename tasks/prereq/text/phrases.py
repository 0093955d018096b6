"""Key phrases by TextRank (Mihalcea and Tarau, 2004)."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache
from itertools import groupby

import numpy as np

from prereq.text.stop_words import is_content
from prereq.text.tokens import words

Phrase = tuple[str, ...]

_TOKEN = re.compile(r"\w+(?:['-]\w+)*|[^\w\s]")
_LONGEST_PHRASE = 4
_DAMPING = 0.85
_ITERATIONS = 30


def tokens(text: str) -> list[str]:
    """Lower-case words and punctuation marks. Unlike `tokens.words`, they stay spelt as written."""
    plain = unicodedata.normalize("NFKC", text).replace("\u2019", "'").replace("\u2013", "-").replace("_", " ")
    return _TOKEN.findall(plain.lower())


def chunks(text: str) -> list[Phrase]:
    """The runs of words between stop words and punctuation, in order."""
    return [tuple(run) for content, run in groupby(tokens(text), is_content) if content]


def rank(runs: list[Phrase], limit: int) -> list[Phrase]:
    """The best of one text's chunks, best first. A singular and its plural count as one."""
    ranks = _word_ranks(runs)
    spellings: dict[Phrase, Counter[Phrase]] = {}
    for run in runs:
        phrase = run[-_LONGEST_PHRASE:]  # English puts the head noun last
        spellings.setdefault(tuple(map(_folded, phrase)), Counter())[phrase] += 1

    def score(key: Phrase) -> float:
        # With no tagger, a plain sum favours long accidental runs. Real terms are short and recur.
        return sum(ranks[word] for word in key) / len(key) ** 0.5 * spellings[key].total() ** 0.5

    return [spellings[key].most_common(1)[0][0] for key in sorted(spellings, key=score, reverse=True)[:limit]]


def key_phrases(text: str, limit: int = 20) -> list[str]:
    return [" ".join(phrase) for phrase in rank(chunks(text), limit)]


@lru_cache(maxsize=200_000)
def _folded(word: str) -> str:
    return " ".join(words(word))


def _word_ranks(runs: list[Phrase]) -> dict[str, float]:
    """PageRank on the graph that joins each content word to the next."""
    numbers: dict[str, int] = {}
    path = np.array([numbers.setdefault(_folded(word), len(numbers)) for run in runs for word in run], np.int64)
    source, target = np.r_[path[:-1], path[1:]], np.r_[path[1:], path[:-1]]
    share = _DAMPING / np.bincount(source)[source]
    ranks = np.ones(len(numbers))
    for _ in range(_ITERATIONS):
        ranks = 1 - _DAMPING + np.bincount(target, ranks[source] * share, len(numbers))
    return dict(zip(numbers, ranks.tolist(), strict=True))
