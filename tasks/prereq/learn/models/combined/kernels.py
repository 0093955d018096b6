"""Kernel ridge regression of the labels on the texts, and graph diffusion.

Both need dense matrices, so a large level is cut into groups of similar items, and each group is solved alone.
"""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.linalg import LinearOperator, cg

from prereq.core.pairs import Floats
from prereq.learn.models.combined.matrices import Columns, Matrix, PairSet, Table, dense, marked, mean_cosines
from prereq.learn.models.combined.profile import Profile
from prereq.learn.models.combined.structure import LabelGraph
from prereq.text.nearest import halved

_LARGEST_GROUP = 1000


@dataclass(frozen=True)
class Group:
    members: NDArray[np.int64]  # in order
    kernel: Floats


def groups(profile: Profile) -> list[Group]:
    traits = np.column_stack(list(profile.traits.values()))
    traits = (traits - traits.mean(axis=0)) / (traits.std(axis=0) + 1e-6)
    return [
        Group(members, _kernel(traits[members], [view[members] for view in profile.views.values()]))
        for members in halved(dense(profile.views["gist"]), np.arange(profile.size), _LARGEST_GROUP)
    ]


def kernel_features(groups: list[Group], known: LabelGraph, pairs: PairSet) -> Table:
    """0 for a pair whose items are in different groups."""
    directed: Columns = defaultdict(lambda: np.zeros(len(pairs), np.float32))
    traits: Columns = defaultdict(lambda: np.zeros(pairs.size, np.float32))
    for group in (group for group in groups if known.seen[group.members].any()):
        place = np.full(pairs.size, -1)
        place[group.members] = np.arange(len(group.members))
        ends = np.column_stack([place[pairs.first], place[pairs.second]])
        inside = (ends >= 0).all(axis=1)
        table = _in_group(group.kernel, known.among(group.members), PairSet(ends[inside], len(group.members)))
        for name, values in table.directed.items():
            directed[name][inside] = values
        for name, values in table.traits.items():
            traits[name][group.members] = values
    return Table(pairs, {}, dict(directed), dict(traits))


def _kernel(traits: Floats, views: list[Matrix]) -> Floats:
    linear = traits @ traits.T / traits.shape[1]
    alike = np.exp(linear - linear.diagonal() / 2 - linear.diagonal()[:, None] / 2)
    every = np.arange(views[0].shape[0])
    text = mean_cosines(views)(every, every)
    return (text + 0.2 * linear + 0.3 * alike + 0.5 * text * alike).astype(np.float32)


def _in_group(kernel: Floats, known: LabelGraph, pairs: PairSet) -> Table:
    weights, reach = _weights(kernel, known), known.reach
    down = (reach + csr_array(np.diag(known.seen.astype(np.float32)))).tocsr()
    left = weights @ down
    directed = {
        "ridge as prerequisite": pairs.product(left),
        "ridge as dependent": pairs.product(down @ weights.T),
        "ridge as both": pairs.dots(left, weights),
    }
    out, into = reach.sum(axis=1), reach.sum(axis=0)
    targets = {"dependents": np.log1p(out), "prerequisites": np.log1p(into), "depth": (into - out) / (into + out + 1)}
    traits = {f"ridge {name}": weights @ (each - each[known.seen].mean()) for name, each in targets.items()}
    directed |= _diffusions(known, pairs)
    if known.no.nnz:
        directed["ridge over pairs"] = _over_pairs(kernel, known, pairs)
    return Table(pairs, {}, directed, traits)


def _diffusions(known: LabelGraph, pairs: PairSet) -> Columns:
    """Sums over paths of every length, along the edges and regardless of their direction."""
    seen, step = np.ix_(known.seen, known.seen), known.step.toarray()
    sums = {}
    for name, decayed in {"paths": 0.8 * step[seen], "paths either way": 0.45 * (step + step.T)[seen]}.items():
        total = np.zeros_like(step)
        total[seen] = np.linalg.inv(np.eye(len(decayed), dtype=np.float32) - decayed)
        sums[name] = np.log1p(1e4 * pairs.product(total).clip(min=0))
    return sums


def _weights(kernel: Floats, known: LabelGraph) -> Floats:
    """How each item is predicted from the labelled others. A labelled item is left out of its own prediction."""
    seen = np.flatnonzero(known.seen)
    inverse = np.linalg.inv(kernel[np.ix_(seen, seen)] + 0.2 + 0.7 * np.eye(len(seen), dtype=np.float32))
    weights = np.zeros_like(kernel)
    weights[np.ix_(~known.seen, seen)] = (kernel[np.ix_(~known.seen, seen)] + 0.2) @ inverse
    weights[np.ix_(seen, seen)] = np.eye(len(seen)) - inverse / inverse.diagonal()[:, None]
    return weights


def _over_pairs(kernel: Floats, known: LabelGraph, pairs: PairSet) -> Floats:
    """Two pairs are as alike as their prerequisites are, times their dependents."""
    size, (first, second), label = len(kernel), known.labels.pairs.T, known.labels.label
    kernel = kernel + 0.2 + 0.3 * np.eye(size, dtype=np.float32)
    rows = kernel[first]

    def spread(weights: Floats) -> Floats:
        return np.ascontiguousarray((marked(known.labels.pairs, size, weights) @ kernel).T)

    def times(weights: Floats) -> Floats:
        return np.einsum("ij,ij->i", rows, spread(weights)[second]) + 1.5 * weights

    system = LinearOperator((len(label), len(label)), times, dtype=np.float32)
    weights, _ = cg(system, (label - label.mean()).astype(np.float32), rtol=0.03, maxiter=30)
    return pairs.dots(kernel, spread(weights))
