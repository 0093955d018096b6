"""Features from the labels that an episode leaves in view: of the pair's own items, and of items like them."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from prereq.core.pairs import Labels
from prereq.core.reach import bounded_closure
from prereq.learn.models.combined.matrices import PairSet, Table, marked, scaled, shares, strongest
from prereq.learn.models.combined.profile import Profile


@dataclass(frozen=True)
class LabelGraph:
    labels: Labels
    yes: csr_array
    no: csr_array
    implied: csr_array  # given 1, or reached by a chain and not given 0
    reach: csr_array  # the same, weighing short chains more
    step: csr_array  # the given 1s, weighing less between items that have many
    seen: NDArray[np.bool_]  # per item, whether any label names it

    def among(self, members: NDArray[np.int64]) -> "LabelGraph":
        """Only these items, which are in order. Chains through the others still count."""
        labels = self.labels.where(np.isin(self.labels.pairs, members).all(axis=1))
        labels = replace(labels, pairs=np.searchsorted(members, labels.pairs))
        yes, no, implied, reach, step = (
            matrix[members][:, members] for matrix in (self.yes, self.no, self.implied, self.reach, self.step)
        )
        return LabelGraph(labels, yes, no, implied, reach, step, self.seen[members])


def build_label_graph(labels: Labels, size: int) -> LabelGraph:
    yes, no = (marked(labels.pairs[labels.label == label], size).sign() for label in (1, 0))
    short, chains = bounded_closure(labels, size, 2), bounded_closure(labels, size)
    implied = csr_array((yes + chains).sign() > no, dtype=np.float32)
    reach = csr_array((yes + implied * (yes + short).sign() + implied) / 3, dtype=np.float32)
    step = scaled(yes, (yes.sum(axis=1) + 1) ** -0.5, (yes.sum(axis=0) + 1) ** -0.5)
    return LabelGraph(labels, yes, no, implied, reach, step, np.isin(np.arange(size), labels.pairs))


def label_features(profile: Profile, known: LabelGraph, pairs: PairSet) -> Table:
    near = shares(scaled(profile.near.power(4), columns=known.seen))
    table = _own(known, pairs) | _borrowed(profile, known, near, pairs)
    if known.no.nnz:
        table |= _refusals(known, near, pairs)
    for name in ("dependents", "prerequisites", "depth"):
        table.traits[f"neighbours' {name}"] = near @ table.traits[name]
    return table


def _own(known: LabelGraph, pairs: PairSet) -> Table:
    reach, step, back = known.reach, known.step, csr_array(known.reach.T)
    directed = {
        "chain": pairs.product(reach),
        "two steps": pairs.product(known.yes, known.yes),
        "shared prerequisites": pairs.dots(shares(back, 1), back),
        "shared dependents": pairs.dots(reach, shares(reach, 1)),
        "peers' dependents": np.log1p(1e4 * pairs.product(step, step.T, step)),
    }
    out, into, total = reach.sum(axis=1), reach.sum(axis=0), max(1, known.seen.sum())
    traits = {
        "labelled": known.seen,
        "dependents": out / total,
        "prerequisites": into / total,
        "depth": (into - out) / (into + out + 1),
    }
    return Table(pairs, {}, directed, traits)


def _borrowed(profile: Profile, known: LabelGraph, near: csr_array, pairs: PairSet) -> Table:
    """What holds for the labelled items that stand in for an item: those like it, that it names, and that name it."""
    down = csr_array(known.reach + diags_array(known.seen.astype(np.float32)))
    up, uses = csr_array(down.T), profile.links["uses"]
    stand_ins = {
        "neighbours": near,
        "wider neighbours": shares(scaled(profile.near, columns=known.seen)),
        "mentions": shares(scaled(uses, columns=known.seen), 0.3),
        "mentioners": shares(strongest(scaled(csr_array(uses.T), columns=known.seen), 32), 0.3),
    }
    directed = {}
    for name, weights in stand_ins.items():
        directed[f"{name} precede"] = pairs.product(weights, down)
        directed[f"precedes {name}"] = pairs.product(weights, up)[pairs.reverse]
        if "neighbours" in name:
            directed[f"{name} precede {name}"] = pairs.product(weights, known.reach, weights.T)
    return Table(pairs, {}, directed, {})


def _refusals(known: LabelGraph, near: csr_array, pairs: PairSet) -> Table:
    """What the given 0s say. The first two are pairs that a 1 here would contradict."""
    yes, no, implied = known.yes, known.no, known.implied
    directed = {
        "a prerequisite is refused": pairs.product(csr_array(implied.T), no),
        "refused for a dependent": pairs.product(no, implied.T),
        "refused for a prerequisite": pairs.product(no, implied),
        "a dependent is refused": pairs.product(implied, no),
        "neighbours are refused": pairs.product(near, no),
        "refused for neighbours": pairs.product(no, near.T),
        "neighbours refused for neighbours": pairs.product(near, no, near.T),
    }
    traits = {}
    for axis, role in enumerate(["dependent", "prerequisite"]):
        count = (yes + no).sum(axis=axis)
        traits[f"rate as {role}"] = (yes.sum(axis=axis) - known.labels.label.mean() * count) / (count + 1)
        traits[f"labels as {role}"] = count / known.seen.sum()
    return Table(pairs, {}, directed, traits)
