"""The graph that the network reads. Its edges say that two nodes are related, not which comes first."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array, vstack

from prereq.core.pairs import Pairs
from prereq.learn.models.neighbours import best_products
from prereq.text.cosines import unit_rows

if TYPE_CHECKING:
    from prereq.core.settings.gkrom import GkromSettings

Vectors = NDArray[np.float32]

_LENGTH = 20  # of the mean node vector, so that one learning rate suits vectors of any width
_PMI_CONCEPTS = 40  # per text, its most telling; more would make a long text quadratic


@dataclass(frozen=True)
class Graph:
    """Nodes are the concepts, then the documents."""

    vectors: Vectors
    edges: Pairs  # listener, speaker
    concepts: int


def build(
    concepts: Vectors, documents: Vectors, counts: csr_array, described: csr_array, settings: "GkromSettings"
) -> Graph:
    """`counts` says how often each document holds each concept, and `described` the same of concepts' descriptions."""
    first_document, most = len(concepts), settings.neighbours
    weights = tfidf(counts)
    # A document with no text has only its concepts to say what it is about.
    documents = unit_rows(documents + unit_rows(weights @ concepts))
    telling = strongest(tfidf(csr_array(vstack([counts, described]))), 0, _PMI_CONCEPTS)
    edges = [
        strongest(pmi(telling, len(concepts)), settings.pmi_threshold, most),
        strongest(weights, settings.tfidf_threshold, most) + np.array([first_document, 0]),
        strongest(weights.T, settings.tfidf_threshold, most) + np.array([0, first_document]),
        nearest(documents, settings.cosine_threshold, most) + first_document,
    ]
    vectors = np.concatenate([concepts, documents])
    vectors -= vectors.mean(axis=0)
    vectors *= _LENGTH / max(np.linalg.norm(vectors, axis=1).mean(), 1e-3)
    return Graph(vectors, np.concatenate(edges), first_document)


def tfidf(counts: csr_array) -> coo_array:
    """A concept's count as a share of the text's highest, times its rarity."""
    cells = coo_array(counts)
    highest = np.zeros(counts.shape[0])
    np.maximum.at(highest, cells.row, cells.data)
    rarity = np.log((1 + counts.shape[0]) / np.bincount(cells.col)[cells.col])
    return coo_array((cells.data / highest[cells.row] * rarity, (cells.row, cells.col)), counts.shape)


def pmi(held: Pairs, concepts: int) -> coo_array:
    """Pointwise mutual information of concepts that share a text, from (text, concept) pairs."""
    texts, row = np.unique(held[:, 0], return_inverse=True)
    occurs = csr_array((np.ones(len(held)), (row, held[:, 1])), (len(texts), concepts))
    together, alone = coo_array(occurs.T @ occurs), occurs.sum(axis=0)
    apart = together.row != together.col
    a, b = together.row[apart], together.col[apart]
    return coo_array((np.log(together.data[apart] * len(texts) / (alone[a] * alone[b])), (a, b)), together.shape)


def strongest(weights: coo_array, threshold: float, most: int) -> Pairs:
    """Each row's `most` highest cells above the threshold."""
    order = np.lexsort([weights.col, -weights.data, weights.row])
    order = order[weights.data[order] > threshold]
    rows = weights.row[order]
    kept = order[np.arange(len(order)) - np.searchsorted(rows, rows) < most]
    return np.column_stack([weights.row[kept], weights.col[kept]]).astype(np.int64)


def nearest(vectors: Vectors, threshold: float, most: int) -> Pairs:
    """Each row's `most` nearest others with a cosine above the threshold."""
    close = best_products(vectors, vectors, most, threshold).tocoo()
    return np.column_stack([close.row, close.col]).astype(np.int64)
