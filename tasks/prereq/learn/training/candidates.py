"""Chooses the pairs to score: all of them in a small collection, and the likely ones in a large one."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array, hstack

from prereq.core.pairs import Level, Pairs
from prereq.core.reach import adjacency, bounded_closure, holds, pairs_of
from prereq.core.settings.root import Settings
from prereq.core.threads import parallel_map
from prereq.learn.models.calibration import random_pairs
from prereq.learn.models.evidence import Evidence, Items
from prereq.learn.models.item_vectors import item_vectors, names_of
from prereq.learn.models.neighbours import best
from prereq.text.nearest import Indexes, neighbourhoods

PAIR_BUDGET = 250_000
_FEWEST_PER_ITEM = 40
_BORROWED, _LINKED = 0.2, 0.3  # added to a cosine: for a neighbour's label, and for a name or trait in common
_NEIGHBOURS = 10
_COMMON = 200  # a trait that more items share says little, and would pair them all
_BACKGROUND_SAMPLE = 2_000


@dataclass(frozen=True)
class Candidates:
    pairs: Pairs
    others: Pairs  # a sample of the rest
    coverage: float | None  # the share of given edges found without being told


def scores_all(size: int) -> bool:
    return size * (size - 1) <= PAIR_BUDGET


def choose(evidence: Evidence, level: Level, settings: Settings) -> Candidates:
    size, labels = len(evidence.items[level]), evidence.labels[level]
    if scores_all(size):
        return Candidates(np.argwhere(~np.eye(size, dtype=bool)), np.zeros((0, 2), np.int64), 1.0)
    # An item is also chosen by others, which makes up the rest of its share.
    found = _likely(evidence, level, np.arange(size), share(size) * 3 // 4, settings)
    if level == "concept" and evidence.clicks:
        found += adjacency(evidence.clicks.pairs, size)
    found += found.T
    chosen = found + adjacency(labels.pairs[labels.given], size) + bounded_closure(labels, size, settings.labels.depth)
    chosen = csr_array(chosen + chosen.T)
    pairs, edges = pairs_of(chosen.sorted_indices()), labels.pairs[labels.label == 1]
    sample = random_pairs(np.arange(size), _BACKGROUND_SAMPLE, np.random.default_rng(settings.seed))
    coverage = float(holds(found, edges).mean()) if len(edges) else None
    return Candidates(pairs[pairs[:, 0] != pairs[:, 1]], sample[~holds(chosen, sample)], coverage)


def of_resources(evidence: Evidence, new: NDArray[np.int64], settings: Settings) -> Pairs:
    """The candidates of a few unlabelled resources alone."""
    found = _likely(evidence, "resource", new, 2 * share(len(evidence.items["resource"])), settings)
    return pairs_of(csr_array(found + found.T).sorted_indices())


def share(size: int) -> int:
    """How many partners each item gets."""
    return max(_FEWEST_PER_ITEM, PAIR_BUDGET // size)


def _likely(evidence: Evidence, level: Level, asked: NDArray[np.int64], partners: int, settings: Settings) -> csr_array:
    """The best partners of the items that are asked for, and their neighbours in a series."""
    items, labels = evidence.items[level], evidence.labels[level]
    size = len(items)
    vectors, traits, named = item_vectors(items, settings.embedding), _traits(evidence, level), _named(items)
    edges, holders = adjacency(labels.pairs[labels.label == 1], size), csr_array(traits.T)
    related, in_series = (edges + edges.T).astype(np.float32), _next_in_series(items)

    def partners_of(part: tuple[Indexes, Indexes]) -> Pairs:
        rows = asked[part[0]]
        columns = np.union1d(part[1], named[rows].indices)  # a text may name an item of a far subject
        affinity = vectors[rows] @ vectors[columns].T
        # Only other items' labels count here, so an edge never finds itself and the coverage is honest.
        borrowed = (best(affinity, rows, columns, size, _NEIGHBOURS).astype(bool) @ related).sqrt()
        bonus = (_BORROWED * borrowed + _LINKED * (named[rows] + traits[rows] @ holders))[:, columns].tocoo()
        affinity[bonus.row, bonus.col] += bonus.data
        chosen = best(affinity, rows, columns, size, partners).tocoo()
        return np.column_stack([rows[chosen.row], chosen.col])

    found = parallel_map(partners_of, neighbourhoods(vectors[asked], vectors))
    return adjacency(np.concatenate([in_series[np.isin(in_series, asked).any(axis=1)], *found]), size)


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
