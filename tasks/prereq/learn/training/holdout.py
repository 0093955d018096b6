"""Hides labels from the models, and sets the questions that those labels answer."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from prereq.core.pairs import Labels, Level, Pairs
from prereq.core.reach import adjacency, bounded_closure, holds, pairs_of
from prereq.learn.models.calibration import known_positives, labelled_items, only_positive, random_pairs
from prereq.learn.models.evidence import Evidence
from prereq.learn.training.inputs import Splits

_MAX_ITEM_PAIRS = 50_000
_NIGHTLY_ITEM_SHARE, _FEWEST_NIGHTLY_ITEMS = 0.05, 5


@dataclass(frozen=True)
class Hidden:
    """What is held out at one level: single labels, and items with every label that they have."""

    rows: NDArray[np.bool_]
    items: NDArray[np.int64]

    def kept(self, labels: Labels) -> Labels:
        return labels.where(~self.rows & ~self.touches(labels))

    def takes_any(self) -> bool:
        return bool(self.rows.any() or len(self.items))

    def touches(self, labels: Labels) -> NDArray[np.bool_]:
        return np.isin(labels.pairs, self.items).any(axis=1)


@dataclass(frozen=True)
class Question:
    holdout: str
    pairs: Pairs
    label: NDArray[np.int8]
    sampled: bool  # its negatives are the sampled ones, so its class ratio is not that of all pairs


def nightly(labels: Labels, splits: Splits, seed: int) -> Hidden:
    """The test split and a few items. A whole fold of items would take a third of the labels from the one fit."""
    count = int(_NIGHTLY_ITEM_SHARE * len(labelled_items(labels)))
    items = np.random.default_rng(seed).permutation(item_fold(labels, splits, 0).items)
    return Hidden(splits.is_test, items[: count if count >= _FEWEST_NIGHTLY_ITEMS else 0])


def pair_fold(labels: Labels, splits: Splits, fold: int) -> Hidden:
    return Hidden(splits.fold == fold, np.zeros(0, np.int64))


def item_fold(labels: Labels, splits: Splits, fold: int) -> Hidden:
    items = labelled_items(labels)
    return Hidden(np.zeros(len(labels.label), bool), items[splits.item_fold[items] == fold])


def without(evidence: Evidence, hidden: Mapping[Level, Hidden]) -> Evidence:
    kept = {}
    for level, labels in evidence.labels.items():
        kept[level] = hidden[level].kept(labels)
        if hidden[level].takes_any() and not labels.given.all():
            kept[level] = _resampled(kept[level].where(kept[level].given), len(evidence.items[level]))
    # A list that has lost an entry is no longer whole.
    concepts = evidence.labels["concept"]
    is_lost = hidden["concept"].rows | hidden["concept"].touches(concepts)
    lost = np.append(concepts.pairs[is_lost & (concepts.label == 1), 1], hidden["concept"].items)
    return replace(evidence, labels=kept, approved=np.setdiff1d(evidence.approved, lost))


def _resampled(given: Labels, size: int) -> Labels:
    """Negatives drawn afresh. dbt's steer clear of the held-out positives, and would so give them away."""
    positives, items = known_positives(given, size), labelled_items(given)
    needed, rng = positives.nnz - int(np.sum(given.label == 0)), np.random.default_rng(0)
    if needed <= 0:
        return given
    drawn = pairs_of(adjacency(random_pairs(items, 4 * needed, rng), size) > positives + adjacency(given.pairs, size))
    drawn = drawn[np.sort(rng.permutation(len(drawn))[:needed])]
    none = (0, len(drawn))
    return Labels(np.concatenate([given.pairs, drawn]), np.pad(given.label, none), np.pad(given.given, none))


def questions(labels: Labels, hidden: Hidden, size: int) -> list[Question]:
    closed = only_positive(labels)
    held = labels.where(hidden.rows & ~hidden.touches(labels))
    reach = bounded_closure(hidden.kept(labels), size)
    # A chain the other way settles a pair too, as a 0.
    unimplied = held.where(~holds(reach, held.pairs) & ~holds(reach, held.pairs[:, ::-1]))
    of_items = _whole_graph(labels, hidden.items, size) if closed else labels.where(hidden.touches(labels))
    asked = [
        Question("pairs", held.pairs, held.label, closed),
        Question("unimplied", unimplied.pairs, unimplied.label, closed),
        Question("items", of_items.pairs, of_items.label, False),
    ]
    return [question for question in asked if len(question.label)]


def _whole_graph(labels: Labels, hidden: NDArray[np.int64], size: int) -> Labels:
    """Every pair of a hidden and a labelled item, or a sample of them, positive where a chain of labels joins it."""
    others = labelled_items(labels)
    count = len(hidden) * len(others)
    drawn = np.random.default_rng(0).choice(count, min(count, _MAX_ITEM_PAIRS // 2), replace=False)
    pairs = np.column_stack([hidden[drawn // max(1, len(others))], others[drawn % max(1, len(others))]])
    pairs = np.unique(np.concatenate([pairs, pairs[:, ::-1]]), axis=0)
    pairs = pairs[pairs[:, 0] != pairs[:, 1]]
    return Labels(pairs, holds(known_positives(labels, size), pairs).astype(np.int8), np.ones(len(pairs), bool))
