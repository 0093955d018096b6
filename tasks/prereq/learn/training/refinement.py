"""Shortens the paths within a subject, by weighing each concept's prerequisites for all the paths that they are on.

A path is worth the share of its steps that are needed, plus the share of its target's direct prerequisites that it
holds. A doubtful prerequisite of a basic concept is on many paths, so it must earn its place on those too.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from prereq.core.reach import pairs_of
from prereq.learn.models.combined.matrices import shares, strongest

_ROUNDS = 2
_OPTIONS, _LEAST_DIRECT = 8, 0.02  # the most that a concept chooses among, and the lowest probability of one
_COMPLETENESS = 1.0  # the weight of holding the direct prerequisites, against having no spare step
_UNSEEN = 0.3  # direct prerequisites that a concept is expected to have beyond its candidates
_DOUBT = 0.1  # what an edge costs if it is not direct. A learner sees edges first
_DENIED = -100  # what a step counts for if a label denies it


def refine(
    chosen: csr_array,
    given: csr_array,
    needed: csr_array,
    direct: csr_array,
    denied: csr_array,
    *,
    is_open: NDArray[np.bool_],
) -> csr_array:
    """Each matrix has a row per dependent. `chosen` and `given` together have no cycle, and nor will the result.

    Only the concepts that are open choose again.
    """
    graph, utility = _Graph(chosen + given), _COMPLETENESS * shares(direct, _UNSEEN) + _DENIED * denied
    options = strongest(csr_array(direct * needed * ((direct >= _LEAST_DIRECT) > given)), _OPTIONS)
    for _ in range(_ROUNDS):
        for concept in graph.in_order(np.flatnonzero(is_open)):
            fixed, offered = (
                each.indices[each.indptr[concept] : each.indptr[concept + 1]] for each in (given, options)
            )
            affected = graph.set_parents(concept, fixed)
            offered = offered[~graph.paths[offered, concept]]
            if len(offered):
                costs = _DOUBT * (1 - direct[[concept]].toarray()[0, offered])
                taken = _best(graph, affected, offered, needed[affected].toarray(), utility[affected].toarray(), costs)
                graph.add_parents(concept, offered[taken], affected)
    return csr_array(graph.edges) > given


class _Graph:
    def __init__(self, edges: csr_array) -> None:
        self.edges = np.zeros(edges.shape, bool)
        self.paths = np.eye(edges.shape[0], dtype=bool)  # each includes its target
        for concept, parent in pairs_of(edges):
            self.add_parents(concept, parent[None], np.flatnonzero(self.paths[:, concept]))

    def in_order(self, concepts: NDArray[np.int64]) -> NDArray[np.int64]:
        """A prerequisite has a shorter path than its dependent."""
        return concepts[np.argsort(self.paths[concepts].sum(axis=1), kind="stable")]

    def set_parents(self, concept: int, parents: NDArray[np.int64]) -> NDArray[np.int64]:
        """Returns the concepts whose paths it is on."""
        affected = self.in_order(np.flatnonzero(self.paths[:, concept]))
        self.edges[concept] = False
        self.edges[concept, parents] = True
        for each in affected:
            self.paths[each] = self.paths[self.edges[each]].any(axis=0)
            self.paths[each, each] = True
        return affected

    def add_parents(self, concept: int, parents: NDArray[np.int64], affected: NDArray[np.int64]) -> None:
        self.edges[concept, parents] = True
        self.paths[affected] |= self.paths[parents].any(axis=0)


def _best(
    graph: _Graph, affected: np.ndarray, offered: np.ndarray, needed: np.ndarray, utility: np.ndarray, costs: np.ndarray
) -> list[int]:
    """Takes the option that gains most, until none gains. `needed` and `utility` have a row per affected path."""
    paths, brings = graph.paths[affected], graph.paths[offered]
    steps, right = paths.sum(axis=1) - 1, (needed * paths).sum(axis=1)
    at_stake = brings.any(axis=0)
    is_new, brings, needed, utility = (
        ~paths[:, at_stake],
        brings[:, at_stake],
        needed[:, at_stake],
        utility[:, at_stake],
    )
    counted = np.stack([is_new, is_new * needed, is_new * utility], dtype=np.float32)
    taken: list[int] = []
    value = np.sum(right / steps.clip(min=1))
    while True:
        more_steps, more_right, held = counted @ (brings | brings[taken].any(axis=0)).T
        values = np.sum((right[:, None] + more_right) / (steps[:, None] + more_steps).clip(min=1) + held, axis=0)
        values -= costs + costs[taken].sum()
        if values.max() <= value + 1e-4:
            return taken
        taken.append(int(values.argmax()))
        value = values.max()
