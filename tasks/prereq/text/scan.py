"""Cuts texts into words and punctuation marks, and keeps where each stands."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from prereq.text.names import match_key
from prereq.text.tokens import Tokens

_LETTERS = r"(?:[^\W_]+[\u0300-\u036f\u00ad]*)+"
# Signs belong to a word in ".NET", "Node.js", "C++", "A*", "C#" and "Na+", but not in "a+b", "x*y" or "end.Then".
_DOTTED = rf"(?:(?<!\S)\.(?=[A-Za-z]{{2}}))?{_LETTERS}(?:\.(?![A-Z][a-z]|[AI] ){_LETTERS})*"
_SIGNED = r"[A-Za-z]+\+\+|(?:[A-Za-z][*#]|[A-Za-z]\w{0,3}\+)(?![\w(*+=])"
_CLITIC = r"['\u2019][^\W_]+|(?<=s)['\u2019](?=\s)"
_HYPHEN = r"(?<=\w)[-\u2010\u2011\u2013](?=\w)"  # parts words as a space does
_TOKEN = re.compile(rf"((?:{_SIGNED}|{_DOTTED})(?:{_CLITIC})?|(?!{_HYPHEN})[^\s\w])")
_PLURAL_ACRONYM = re.compile(r"[A-Z]{2,}s")

Key = tuple[str, ...]


@lru_cache(maxsize=500_000)
def stem(token: str) -> str:
    """A token's `match_key`. Print also has letters in other styles, as in formulae, and "ICs" for more than one IC."""
    return match_key(unicodedata.normalize("NFKC", token[:-1] if _PLURAL_ACRONYM.fullmatch(token) else token)) or token


def split(text: str) -> list[str]:
    return _TOKEN.findall(text)


def key(name: str) -> Key:
    """What all spellings of a name share: "Newton's_Laws" and "newton law" have one key."""
    return tuple(map(stem, split(name)))


@dataclass(frozen=True)
class Scan:
    """The tokens of many texts, end to end."""

    written: Tokens
    start: NDArray[np.int64]  # of each token, in characters from the start of its text
    end: NDArray[np.int64]
    starts_line: NDArray[np.bool_]
    is_hyphenated: NDArray[np.bool_]  # to the token before

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Scan":
        # Gaps and tokens take turns, with a gap at each end. An empty token after the last gap completes the pairs.
        lists = pa.array([[*_TOKEN.split(text), ""] for text in texts], pa.large_list(pa.large_string()))
        pairs = lists.offsets.to_numpy() // 2
        ends = np.r_[0, pc.utf8_length(lists.values).to_numpy().cumsum()]
        kept = np.delete(np.arange(pairs[-1]), pairs[1:] - 1)
        gaps, tokens = lists.values.take(2 * kept), lists.values.take(2 * kept + 1).dictionary_encode()
        origin = ends[2 * pairs[:-1]].repeat(np.diff(pairs) - 1)
        return cls(
            Tokens(tokens.dictionary.to_pylist(), tokens.indices.to_numpy(), pairs - np.arange(len(pairs))),
            start=ends[2 * kept + 1] - origin,
            end=ends[2 * kept + 2] - origin,
            starts_line=pc.match_substring(gaps, "\n").to_numpy(False) | (ends[2 * kept] == origin),
            is_hyphenated=pc.is_in(gaps, pa.array(list("-\u2010\u2011\u2013"), gaps.type)).to_numpy(False),
        )

    @cached_property
    def stems(self) -> Tokens:
        return self.written.replaced(lambda token: [stem(token)])
