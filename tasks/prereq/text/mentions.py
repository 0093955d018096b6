"""Finds the names of items in texts."""

import re
from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from prereq.text.tokens import Tokens, words

_QUALIFIER = re.compile(r"\s*\([^)]*\)$")


class Names:
    """An index of items, each known by one or more spellings. It is a tree with a word on each branch."""

    def __init__(self, spellings: Sequence[Sequence[str]]) -> None:
        self._words: dict[str, int] = {}
        branches: dict[tuple[int, int], int] = {}
        ends = set()
        for item, names in enumerate(spellings):
            for name in names:
                node = 0
                for word in words(_QUALIFIER.sub("", name)):  # nobody writes "Work (physics)" in a sentence
                    number = self._words.setdefault(word, len(self._words) + 1)
                    node = branches.setdefault((node, number), len(branches) + 1)
                if node:
                    ends.add((node, item))
        nodes = len(branches) + 1
        self._next = csr_array((list(branches.values()), _columns(branches)), (nodes, len(self._words) + 1), np.int32)
        self._items = csr_array((np.ones(len(ends), bool), _columns(ends)), (nodes, len(spellings)))

    def find(self, tokens: Tokens) -> NDArray[np.int64]:
        """Each mention in order, as a row of: its text, the item, the place of its first word in that text."""
        known = np.array([self._words.get(word, 0) for word in tokens.vocabulary], np.int32)
        # No branch has the word 0, so one after each text keeps a name from running on into the next.
        text = np.insert(known[tokens.numbers], tokens.starts[1:], 0)
        starts = tokens.starts + np.arange(len(tokens) + 1)
        nodes = self._next[[0]].toarray()[0][text]
        places = np.flatnonzero(nodes)
        nodes, length, found = nodes[places], 1, [np.zeros((2, 0), np.int64)]
        while len(places):
            mention, item = self._items[nodes].nonzero()
            found.append(np.array([places[mention], item]))
            nodes = self._next[nodes, text[places + length]]
            places, nodes, length = places[nodes > 0], nodes[nodes > 0], length + 1
        hits = np.hstack(found)
        place, item = hits[:, np.argsort(hits[0], kind="stable")]
        row = np.searchsorted(starts, place, side="right") - 1
        return np.column_stack([row, item, place - starts[row]])

    def count(self, texts: Sequence[str] | Tokens) -> csr_array:
        """How often each text (row) names each item (column)."""
        rows, items, _ = self.find(texts if isinstance(texts, Tokens) else Tokens.read(texts)).T
        return csr_array((np.ones(len(rows), np.float32), (rows, items)), shape=(len(texts), self._items.shape[1]))


def _columns(pairs: Collection[tuple[int, int]]) -> tuple[NDArray[np.int32], ...]:
    return tuple(np.array(list(pairs), np.int32).reshape(-1, 2).T)
