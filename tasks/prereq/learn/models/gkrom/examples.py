"""The pairs of nodes that each head is trained on, and how often each is drawn."""

from dataclasses import dataclass

import numpy as np

from prereq.core.pairs import Floats, Labels, Pairs
from prereq.core.reach import adjacency, bounded_closure, holds, pairs_of
from prereq.learn.models.calibration import labelled_items, only_positive, random_pairs

_RANDOM_PER_POSITIVE = 20
_MOST_RANDOM = 500_000
# Weights, per positive label. Chains define the truth where only positives are listed; elsewhere they are often wrong.
_IMPLIED_IN_WHOLE_GRAPH, _IMPLIED, _REVERSED = 4.0, 0.2, 0.25


@dataclass(frozen=True)
class Examples:
    pairs: Pairs
    label: Floats
    chance: Floats


def of_order(labels: Labels, size: int, first_node: int, depth: int | None, rng: np.random.Generator) -> Examples:
    """Prerequisite labels, with the pairs that they imply as positives, and reversed and random pairs as negatives."""
    positive, negative = labels.pairs[labels.label == 1], labels.pairs[labels.label == 0]
    labelled = adjacency(labels.pairs, size)
    implied = bounded_closure(labels, size, depth) > labelled
    known = labelled + implied
    drawn = random_pairs(labelled_items(labels), min(_MOST_RANDOM, _RANDOM_PER_POSITIVE * known.nnz), rng)
    reverse = pairs_of(known < (adjacency(positive, size) + implied).T)
    count = len(positive)
    implied_weight = min(implied.nnz, count * (_IMPLIED_IN_WHOLE_GRAPH if only_positive(labels) else _IMPLIED))
    return _balanced(
        [(positive, count), (pairs_of(implied), implied_weight)],
        [(negative, len(negative)), (drawn[~holds(known, drawn)], count), (reverse, _REVERSED * count)],
        np.array([first_node, first_node]),
    )


def of_containment(labels: Labels, first_document: int) -> Examples:
    positive, negative = labels.pairs[labels.label == 1], labels.pairs[labels.label == 0]
    return _balanced([(positive, 1)], [(negative, 1)], np.array([first_document, 0]))


def _balanced(positives: list[tuple[Pairs, float]], negatives: list[tuple[Pairs, float]], offset: Pairs) -> Examples:
    """The two classes are drawn equally often, and within a class each group in proportion to its weight."""
    pairs, label, chance = [], [], []
    for value, groups in enumerate([negatives, positives]):
        total = sum(weight for group, weight in groups if len(group))
        for group, weight in groups:
            if len(group):
                pairs.append(group + offset)
                label.append(np.full(len(group), value, np.float32))
                chance.append(np.full(len(group), weight / total / len(group)))
    return Examples(np.concatenate(pairs), np.concatenate(label), np.concatenate(chance))
