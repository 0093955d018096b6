"""Which words and names the items' texts use, and how early."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, vstack
from sklearn.preprocessing import normalize

from prereq.models.combined.matrices import blocks, off_diagonal, scaled, strongest, top
from prereq.models.evidence import Floats, Items
from prereq.models.teaching import names_of

Tokens = list[list[str]]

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

    def links(self, count: int) -> csr_array:
        """How fully and early the row's item uses the words of the column's title, in whatever order or form."""
        size = self.title.shape[0]
        found = [
            top((self.early[rows] @ self.title.T).toarray() ** 2, rows.start, count) for rows in blocks(size, size)
        ]
        return csr_array(vstack(found))


def wording(titles: Tokens, texts: Tokens) -> Wording:
    stems = [[word[:_STEM] for word in tokens] for tokens in titles + texts]
    count, first = _tally(stems)
    in_title, in_text = count[: len(titles)], count[len(titles) :]
    both = 3 * in_title + in_text
    key_words = strongest(scaled(both.log1p(), columns=_rarity(both)), _KEY_WORDS)
    title = _unit(scaled(in_title.sign(), columns=_rarity(both))).power(2)
    return Wording(_unit(key_words), title, first[len(titles) :].maximum(in_title.sign()))


def letters(title: list[str]) -> list[str]:
    text = f" {' '.join(title)} "
    return [text[start : start + 4] for start in range(len(text) - 3)]


def weighted(tokens: Tokens) -> csr_array:
    """Unit rows of TF-IDF."""
    count, _ = _tally(tokens)
    return _unit(scaled(count, columns=_rarity(count)))


def mention_links(items: Items, texts: Tokens) -> dict[str, csr_array]:
    """Whether the row's item names the column's in its title, how often in its text, and how early in either."""
    names = names_of(items)
    hits = [(row, item, place) for row, tokens in enumerate(texts) for item, place in names.find(tokens)]
    count, first = _gather(np.array(hits, np.int64).reshape(-1, 3), (len(items), len(items)))
    title = off_diagonal(names.count(items.titles).sign())
    uses = strongest(off_diagonal(first).maximum(title), _MOST_USED)
    return {"title": title, "count": off_diagonal(count.log1p()), "uses": uses}


def _tally(tokens: Tokens) -> tuple[csr_array, csr_array]:
    number: dict[str, int] = {}
    columns = np.fromiter((number.setdefault(token, len(number)) for row in tokens for token in row), np.int32)
    lengths = [len(row) for row in tokens]
    places = np.concatenate([np.arange(length, dtype=np.int32) for length in lengths])
    hits = np.column_stack([np.arange(len(tokens), dtype=np.int32).repeat(lengths), columns, places])
    return _gather(hits, (len(tokens), len(number) + 1))


def _gather(hits: np.ndarray, shape: tuple[int, int]) -> tuple[csr_array, csr_array]:
    """From rows of (row, column, place) in order of place: each cell's count, and how early it first comes."""
    _, first, count = np.unique(hits[:, :2] @ np.array([shape[1], 1]), return_index=True, return_counts=True)
    rows, columns, places = hits[first].T
    early = 1 / (1 + places / _OPENING)
    return csr_array((count, (rows, columns)), shape, np.float32), csr_array(
        (early, (rows, columns)), shape, np.float32
    )


def _rarity(count: csr_array) -> Floats:
    return np.log((count.shape[0] + 1) / (count.sign().sum(axis=0) + 0.5))


def _unit(matrix: csr_array) -> csr_array:
    return csr_array(normalize(matrix), dtype=np.float32)
