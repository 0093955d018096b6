"""Finds the names of items in texts."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from prereq.text.acronyms import Acronyms
from prereq.text.scan import Scan, key
from prereq.text.tokens import Tokens, words

_QUALIFIER = re.compile(r"(?<=\S)[\s_]+\([^)]*\)$")
_BATCH = 2_000_000  # characters scanned at a time


class Mentions(NamedTuple):
    """Parallel arrays, in order of text and place."""

    text: NDArray[np.int64]
    item: NDArray[np.int64]
    start: NDArray[np.int64]
    end: NDArray[np.int64]


class Finder:
    """Finds where texts name items, each known by one or more spellings.

    Case, accents, hyphens, plurals and possessives do not count, and a name does not run across punctuation. The
    longest name wins: "displacement current" is no mention of "displacement". Items that share a name all get it.
    Acronyms and symbols are the exceptions, as `acronyms` explains.
    """

    def __init__(self, spellings: Sequence[Sequence[str]]) -> None:
        names = [(item, unqualified(name)) for item, names in enumerate(spellings) for name in names]
        names = [(item, name) for item, name in dict.fromkeys(names) if any(map(str.isalnum, name))]
        self._item, self._size = np.array([item for item, _ in names], np.int64), len(spellings)
        self._trie = Trie(enumerate(key(name) for _, name in names), len(names))
        self._acronyms = Acronyms(names)

    def locate(self, texts: Sequence[str]) -> Mentions:
        """`texts[text][start:end]` is each mention."""
        found = [np.zeros((4, 0), np.int64)]
        for batch in batches(list(map(len, texts)), _BATCH):
            scan = Scan.of(texts[batch])
            text, item, start, end = self.locate_tokens(scan)
            found.append(np.array([text + batch.start, item, scan.start[start], scan.end[end - 1]]))
        return Mentions(*np.hstack(found))

    def locate_tokens(self, scan: Scan) -> Mentions:
        """As `locate`, but `start` and `end` count the scan's tokens."""
        found = np.array(self._trie.find(scan.stems))  # with spellings in place of items
        found = found[:, self._acronyms.has_right_case(scan, *found[:3])]
        found = found[:, np.lexsort((found[1], -found[3], found[2]))]
        _, _, start, end = found
        is_new_span = np.r_[True, (np.diff(start) != 0) | (np.diff(end) != 0)][: len(start)]
        reaches_further = end > np.maximum.accumulate(np.r_[0, end])[:-1]
        found = found[:, reaches_further[is_new_span][is_new_span.cumsum() - 1]]
        text, spelling, start, end = found[:, self._acronyms.has_right_meaning(scan, *found[1:])]
        item = self._item[spelling]
        is_new = (np.diff(start, prepend=-1) != 0) | (np.diff(item, prepend=-1) != 0)
        return Mentions(text[is_new], item[is_new], start[is_new], end[is_new])

    def count(self, texts: Sequence[str]) -> csr_array:
        """How often each text (row) names each item (column)."""
        return _counts(self.locate(texts), (len(texts), self._size))


class Names:
    """Counts runs of `words`, for texts that are already cut up. Unlike `Finder`, it counts a name inside another."""

    def __init__(self, spellings: Sequence[Sequence[str]]) -> None:
        names = [(item, words(unqualified(name))) for item, names in enumerate(spellings) for name in names]
        self._trie, self._size = Trie(names, len(spellings)), len(spellings)

    def find(self, tokens: Tokens) -> NDArray[np.int64]:
        """Each mention in order, as a row of: its text, the item, the place of its first word in that text."""
        text, item, start, _ = self._trie.find(tokens)
        return np.column_stack([text, item, start - tokens.starts[text]])

    def count(self, texts: Sequence[str] | Tokens) -> csr_array:
        """How often each text (row) names each item (column)."""
        tokens = texts if isinstance(texts, Tokens) else Tokens.read(texts)
        return _counts(self._trie.find(tokens), (len(texts), self._size))


class Trie:
    """Sequences of tokens, each of which names one of `size` items."""

    def __init__(self, names: Iterable[tuple[int, Sequence[str]]], size: int) -> None:
        self._words: dict[str, int] = {}
        branches: dict[tuple[int, int], int] = {}
        ends = set()
        for item, name in names:
            node = 0
            for word in name:
                number = self._words.setdefault(word, len(self._words) + 1)
                node = branches.setdefault((node, number), len(branches) + 1)
            if node:
                ends.add((node, item))
        nodes = len(branches) + 1
        self._next = csr_array((list(branches.values()), _columns(branches)), (nodes, len(self._words) + 1), np.int32)
        self._items = csr_array((np.ones(len(ends), bool), _columns(ends)), (nodes, size))

    def find(self, tokens: Tokens) -> Mentions:
        """Every match. `start` and `end` count tokens from the start of the first text."""
        known = np.array([self._words.get(word, 0) for word in tokens.vocabulary], np.int32)
        # No branch has the word 0, so one after each text keeps a name from running on into the next.
        text = np.insert(known[tokens.numbers], tokens.starts[1:], 0)
        starts = tokens.starts + np.arange(len(tokens) + 1)
        nodes = self._next[[0]].toarray()[0][text]
        places = np.flatnonzero(nodes)
        nodes, length, found = nodes[places], 1, [np.zeros((3, 0), np.int64)]
        while len(places):
            mention, item = self._items[nodes].nonzero()
            found.append(np.array([item, places[mention], places[mention] + length]))
            nodes = self._next[nodes, text[places + length]]
            places, nodes, length = places[nodes > 0], nodes[nodes > 0], length + 1
        hits = np.hstack(found)
        item, start, end = hits[:, np.argsort(hits[1], kind="stable")]
        row = np.searchsorted(starts, start, side="right") - 1
        return Mentions(row, item, start - row, end - row)


def unqualified(name: str) -> str:
    """Nobody writes "Work (physics)" in a sentence."""
    return _QUALIFIER.sub("", name)


def batches(sizes: Sequence[int], limit: int) -> Iterator[slice]:
    """Runs of about equal total size, each as a rule within `limit`."""
    ends = np.cumsum(sizes)
    total = int(ends[-1]) if len(ends) else 0
    cuts = np.searchsorted(ends, np.linspace(0, total, total // limit + 2)[1:-1], side="right")
    return (slice(start, stop) for start, stop in pairwise(np.unique([0, *cuts, len(sizes)]).tolist()))


def _counts(found: Mentions, shape: tuple[int, int]) -> csr_array:
    return csr_array((np.ones(len(found.text), np.float32), (found.text, found.item)), shape=shape)


def _columns(pairs: Collection[tuple[int, int]]) -> tuple[NDArray[np.int32], ...]:
    return tuple(np.array(list(pairs), np.int32).reshape(-1, 2).T)
