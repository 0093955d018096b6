"""Finds the names of items in texts."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
from scipy.sparse import csr_array

_WORD = re.compile(r"\w+")
_QUALIFIER = re.compile(r"\s*\([^)]*\)$")


@lru_cache(maxsize=200_000)
def _singular(word: str) -> str:
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith("ss") else word


def words(text: str) -> list[str]:
    """Lower-case words with English plurals folded, so that "Vectors" finds "vector"."""
    return list(map(_singular, _WORD.findall(unicodedata.normalize("NFKC", text).replace("_", " ").casefold())))


class Names:
    """An index of items, each known by one or more spellings."""

    def __init__(self, spellings: Sequence[Sequence[str]]) -> None:
        self._size = len(spellings)
        self._items: dict[tuple[str, ...], set[int]] = defaultdict(set)
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for item, names in enumerate(spellings):
            for name in names:
                # Nobody writes "Work (physics)" in a sentence.
                if phrase := tuple(words(_QUALIFIER.sub("", name))):
                    self._items[phrase].add(item)
                    self._lengths[phrase[0]].add(len(phrase))

    def find(self, tokens: Sequence[str]) -> Iterator[tuple[int, int]]:
        """Each mention among `words(text)`, as (item, place of its first word)."""
        for place, token in enumerate(tokens):
            for length in self._lengths.get(token, ()):
                if place + length <= len(tokens):
                    for item in self._items.get(tuple(tokens[place : place + length]), ()):
                        yield item, place

    def count(self, texts: Sequence[str]) -> csr_array:
        """How often each text (row) names each item (column)."""
        hits = [(row, item) for row, text in enumerate(texts) for item, _ in self.find(words(text))]
        rows, items = np.array(hits, dtype=np.int64).reshape(-1, 2).T
        return csr_array((np.ones(len(hits), np.float32), (rows, items)), shape=(len(texts), self._size))
