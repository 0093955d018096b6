"""Which words and names the items' texts use, and how early."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize

from prereq.core.pairs import Floats
from prereq.learn.models.combined.matrices import off_diagonal, rarity, scaled, strongest
from prereq.learn.models.evidence import Items
from prereq.learn.models.item_vectors import names_of
from prereq.learn.models.neighbours import best_nearby
from prereq.text.nearest import Indexes
from prereq.text.tokens import Tokens, words

_STEM = 6  # letters, which joins "probability" to "probabilistic" in any language that inflects by endings
_KEY_WORDS = 200
_MOST_USED = 32
_OPENING = 30  # words after which a first use counts half


@dataclass(frozen=True)
class Wording:
    """A row per item and a column per stem."""

    key_words: csr_array  # unit rows of TF-IDF
    title: csr_array  # each stem's share of the title, by rarity
    early: csr_array  # 1 for a stem in the title, and less the later the text first uses it

    def links(self, meanings: Floats, count: int) -> csr_array:
        """How fully and early the row's item uses the words of the column's title, in whatever order or form."""

        def use(rows: Indexes, columns: Indexes) -> Floats:
            return (self.early[rows] @ self.title[columns].T).toarray() ** 2

        return best_nearby(use, meanings, meanings, count, above=0)


def wording(titles: Tokens, texts: Tokens) -> Wording:
    count, first = _tally((titles + texts).replaced(lambda word: [word[:_STEM]]))
    in_title, in_text = count[: len(titles)], count[len(titles) :]
    both = 3 * in_title + in_text
    key_words = strongest(scaled(both.log1p(), columns=rarity(both)), _KEY_WORDS)
    title = _unit(scaled(in_title.sign(), columns=rarity(both))).power(2)
    return Wording(_unit(key_words), title, first[len(titles) :].maximum(in_title.sign()))


def stems(titles: list[str]) -> csr_array:
    """1 for each stem that the row's title has."""
    return _tally(Tokens.read(titles).replaced(lambda word: [word[:_STEM]]))[0].sign()


def letters(title: str) -> list[str]:
    text = f" {' '.join(words(title))} "
    return [text[start : start + 4] for start in range(len(text) - 3)]


def weighted(tokens: Iterable[list[str]]) -> csr_array:
    """Unit rows of TF-IDF."""
    count, _ = _tally(Tokens.of(tokens))
    return _unit(scaled(count, columns=rarity(count)))


def mention_links(items: Items) -> dict[str, csr_array]:
    """Whether the row's item names the column's in its title, how often in its text, and how early in either."""
    names = names_of(items)
    rows, named, places = names.find(items.tokens).T
    count, first = _gather(rows, named, places, (len(items), len(items)))
    title = off_diagonal(names.count(items.titles).sign())
    uses = strongest(off_diagonal(first).maximum(title), _MOST_USED)
    return {"title": title, "count": off_diagonal(count.log1p()), "uses": uses}


def _tally(tokens: Tokens) -> tuple[csr_array, csr_array]:
    rows = tokens.rows()
    places = np.arange(len(rows)) - tokens.starts[rows]
    return _gather(rows, tokens.numbers, places, (len(tokens), len(tokens.vocabulary) + 1))


def _gather(rows: NDArray, columns: NDArray, places: NDArray, shape: tuple[int, int]) -> tuple[csr_array, csr_array]:
    """From hits in order of place: each cell's count, and how early it first comes."""
    _, first, count = np.unique(rows * np.int64(shape[1]) + columns, return_index=True, return_counts=True)
    cells, early = (rows[first], columns[first]), 1 / (1 + places[first] / _OPENING)
    return csr_array((count, cells), shape, np.float32), csr_array((early, cells), shape, np.float32)


def _unit(matrix: csr_array) -> csr_array:
    return csr_array(normalize(matrix), dtype=np.float32)
