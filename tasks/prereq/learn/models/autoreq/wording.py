"""The word counts behind Auto-req's features, as sparse rows per item."""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from prereq.core.pairs import Floats
from prereq.learn.models.autoreq.meanings import LEAD, Entry
from prereq.learn.models.evidence import Items
from prereq.text.mentions import Names
from prereq.text.phrases import chunks
from prereq.text.tokens import Tokens

BAG_WORDS = 332  # for each title, so that a pair has as many as in the paper


@dataclass(frozen=True)
class Passages:
    """The whole texts, or their openings."""

    titles: csr_array  # how often each names each distinct title
    pieces: csr_array  # how often each has each piece of a title
    tfidf: csr_array


@dataclass(frozen=True)
class Wording:
    text: Passages
    lead: Passages
    title_column: NDArray[np.int64]  # each item's column in `Passages.titles`
    title_pieces: csr_array  # a title's words and two-word phrases, weighted to sum to 1
    title_tfidf: csr_array
    bag: csr_array  # the commonest title words


def wording(items: Items) -> Wording:
    size = len(items)
    pieces, piece_counts = _counted([_pieces(title) for title in items.titles])
    # Items with one title share a column, or every mention of "Summary" would be stored once for each of them.
    spellings, uses = _counted([[(title, *more)] for title, more in zip(items.titles, items.aliases, strict=True)])
    names = Names([*spellings, *([piece] for piece in pieces)])
    titles, leads = Tokens.read(items.titles), Tokens.read([text[:LEAD] for text in items.texts])
    tfidf = _tfidf(titles + items.tokens + leads, 2 * size)

    def passages(texts: Tokens, first: int) -> Passages:
        found = names.count(texts)
        return Passages(found[:, : len(spellings)], found[:, len(spellings) :], tfidf[first : first + size])

    title_words = titles.counts()
    return Wording(
        text=passages(items.tokens, size),
        lead=passages(leads, 2 * size),
        title_column=uses.indices.astype(np.int64),
        title_pieces=_scaled(piece_counts, piece_counts.sum(axis=1)),
        title_tfidf=tfidf[:size],
        bag=title_words[:, np.argsort(-title_words.sum(axis=0), kind="stable")[:BAG_WORDS]],
    )


def _pieces(title: str) -> list[str]:
    runs = chunks(title)
    return [*chain(*runs), *(" ".join(two) for run in runs for two in pairwise(run))]


def _counted(lists: Iterable[Sequence[Entry]]) -> tuple[list[Entry], csr_array]:
    """The distinct entries, and how often each list (row) holds each."""
    numbers: dict[Entry, int] = {}
    columns, counts, starts = array("i"), array("f"), [0]
    for entries in lists:
        found = Counter(entries)
        columns.extend(numbers.setdefault(entry, len(numbers)) for entry in found)
        counts.extend(found.values())
        starts.append(len(columns))
    return list(numbers), csr_array((counts, columns, starts), (len(starts) - 1, len(numbers)), np.float32)


def _tfidf(texts: Tokens, documents: int) -> csr_array:
    """Unit rows. Only the first `documents` texts count towards a word's rarity."""
    counts = texts.counts()
    holders = np.bincount(counts[:documents].indices, minlength=counts.shape[1])
    counts.data = (1 + np.log(counts.data)) * np.log((2 + documents) / (1 + holders), dtype=np.float32)[counts.indices]
    return _scaled(counts, np.sqrt(counts.power(2).sum(axis=1)))


def _scaled(rows: csr_array, divisors: Floats) -> csr_array:
    scaled = csr_array(diags_array(1 / divisors.clip(min=1e-12)) @ rows)
    scaled.sort_indices()  # element-wise products are much faster on sorted rows
    return scaled
