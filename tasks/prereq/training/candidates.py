"""Chooses the pairs to score: all of them in a small collection, and the likely ones in a large one."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array, hstack

from prereq.models.calibration import random_pairs
from prereq.models.evidence import Evidence, Items, Level, Pairs
from prereq.models.item_vectors import item_vectors
from prereq.models.reach import adjacency, bounded_closure, holds, pairs_of
from prereq.models.teaching import names_of
from prereq.settings.root import Settings

PAIR_BUDGET = 250_000
_FEWEST_PER_ITEM = 40
_NEIGHBOURS = 10
_COMMON = 200  # a trait that more items share says little, and would pair them all
_BLOCK_CELLS = 8_000_000
_BACKGROUND_SAMPLE = 2_000


@dataclass(frozen=True)
class Candidates:
    pairs: Pairs
    others: Pairs  # a sample of the rest
    coverage: float | None  # the share of given edges found without being told


def choose(evidence: Evidence, level: Level, settings: Settings) -> Candidates:
    size, labels = len(evidence.items[level]), evidence.labels[level]
    if size * (size - 1) <= PAIR_BUDGET:
        return Candidates(np.argwhere(~np.eye(size, dtype=bool)), np.zeros((0, 2), np.int64), 1.0)
    edges = labels.pairs[labels.label == 1]
    found = _likely(evidence, level, adjacency(edges, size), settings)
    if level == "concept" and evidence.clicks:
        found += adjacency(evidence.clicks.pairs, size)
    found += found.T
    chosen = found + adjacency(labels.pairs[labels.given], size) + bounded_closure(labels, size, settings.labels.depth)
    chosen = csr_array(chosen + chosen.T)
    pairs = pairs_of(chosen.sorted_indices())
    sample = random_pairs(np.arange(size), _BACKGROUND_SAMPLE, np.random.default_rng(settings.seed))
    coverage = float(holds(found, edges).mean()) if len(edges) else None
    return Candidates(pairs[pairs[:, 0] != pairs[:, 1]], sample[~holds(chosen, sample)], coverage)


def _likely(evidence: Evidence, level: Level, edges: csr_array, settings: Settings) -> csr_array:
    """Each item's best partners. Only a block of rows of the affinity matrix exists at a time."""
    items = evidence.items[level]
    size = len(items)
    vectors, traits, named = item_vectors(items, settings.embedding), _traits(evidence, level), _named(items)
    related = (edges + edges.T).astype(np.float32)
    # An item is also chosen by others, which makes up the rest of its share.
    partners = min(size - 1, max(_FEWEST_PER_ITEM, PAIR_BUDGET // size) * 3 // 4)
    step, found = max(1, _BLOCK_CELLS // size), []
    for start in range(0, size, step):
        block = slice(start, min(size, start + step))
        rows = np.arange(size)[block]
        affinity = vectors[block] @ vectors.T
        affinity[rows - start, rows] = -np.inf
        neighbours = _best(affinity, _NEIGHBOURS)
        # Only other items' labels count here, so an edge never finds itself and the coverage is honest.
        borrowed = (neighbours.astype(np.float32) @ related).sqrt()
        bonus = (0.2 * borrowed + 0.3 * named[block] + 0.3 * (traits[block] @ traits.T)).tocoo()
        affinity[bonus.row, bonus.col] += bonus.data
        found.append(pairs_of(_best(affinity, partners)) + np.array([start, 0]))
    return adjacency(np.concatenate([*found, _next_in_series(items)]), size)


def _best(affinity: NDArray[np.float32], count: int) -> csr_array:
    count = min(count, affinity.shape[1] - 1)
    columns = np.argpartition(affinity, -count, axis=1)[:, -count:].ravel()
    return csr_array((np.ones(len(columns), bool), columns, np.arange(len(affinity) + 1) * count), affinity.shape)


def _named(items: Items) -> csr_array:
    """1 where either item's text names the other."""
    named = _mentions(items, items)
    return (named + named.T).astype(np.float32)


def _mentions(of: Items, within: Items) -> csr_array:
    names = names_of(of)
    return names.count(within.titles) + names.count(within.tokens) > 0


def _traits(evidence: Evidence, level: Level) -> csr_array:
    """Unit rows of what items can share: the resources that hold a concept, or a resource's concepts and chapter."""
    concepts, resources = evidence.items["concept"], evidence.items["resource"]
    held = evidence.containment.pairs[evidence.containment.label == 1]
    traits = _mentions(concepts, resources)
    traits += csr_array((np.ones(len(held), bool), tuple(held.T)), traits.shape)
    traits = traits.T if level == "concept" else hstack([traits, _places(resources)])
    traits = csr_array(traits, dtype=np.float32)
    traits = traits[:, np.flatnonzero(traits.sum(axis=0) <= _COMMON)]
    return csr_array(diags_array(1 / np.sqrt(traits.sum(axis=1).clip(min=1))) @ traits)


def _places(items: Items) -> csr_array:
    """A column for each subject, each grade of a subject, and so on down."""
    number: dict[tuple[str, ...], int] = {}
    cells = [
        (item, number.setdefault(ranks[: depth + 1], len(number)))
        for item, ranks in enumerate(items.taxonomy)
        for depth, rank in enumerate(ranks)
        if rank
    ]
    rows, columns = np.array(cells, np.int64).reshape(-1, 2).T
    return csr_array((np.ones(len(rows), bool), (rows, columns)), (len(items), len(number)))


def _next_in_series(items: Items) -> Pairs:
    order = np.lexsort([items.position, items.series])
    order = order[(items.series[order] >= 0) & np.isfinite(items.position[order])]
    pairs = np.concatenate([np.column_stack([order[:-gap], order[gap:]]) for gap in (1, 2, 3)])
    return pairs[items.series[pairs[:, 0]] == items.series[pairs[:, 1]]]
