"""Fits the click model on concepts, and scores the pairs that have no clicks by their kind."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from prereq.core.pairs import Floats, Labels, Pairs
from prereq.core.reach import adjacency, pairs_of
from prereq.core.settings.root import Settings
from prereq.learn.models.calibration import known_positives, labelled_items, only_positive, platt
from prereq.learn.models.clickstream import classifiers
from prereq.learn.models.evidence import Clicks, Evidence, Fitted, Outcome

MIN_PER_CLASS = 5
MAX_PER_CLASS = 600  # of each kind of pair


class Kind(IntEnum):
    DIRECT = 0
    INDIRECT = 1
    BELOW_FLOOR = 2
    NO_ARTICLE = 3


def fit(evidence: Evidence, settings: Settings) -> Outcome:
    kinds, none = list(classifiers.NAMES), "Clicks are known for concepts only."
    return {level: _fit(evidence, settings.seed, kinds) if level == "concept" else none for level in evidence.wanted}


class _Lookup:
    """Finds the rows of pairs in the click features."""

    def __init__(self, clicks: Clicks) -> None:
        self.clicks, self.size = clicks, len(clicks.has_article)
        keys = clicks.pairs @ [self.size, 1]
        self.order = np.argsort(keys)
        self.keys = keys[self.order]
        self.is_direct = clicks.values[:, clicks.columns.index("weight_sum")] > 0

    def find(self, pairs: Pairs) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Each pair's kind, and its row, which means something only for the two kinds that have one."""
        keys = pairs @ [self.size, 1]
        places = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        rows = self.order[places]
        kinds = np.select(
            [~self.clicks.has_article[pairs].all(axis=1), self.keys[places] != keys, self.is_direct[rows]],
            [Kind.NO_ARTICLE, Kind.BELOW_FLOOR, Kind.DIRECT],
            Kind.INDIRECT,
        )
        return kinds, rows

    def features(self, rows: NDArray[np.int64]) -> Floats:
        # Counts span six orders of magnitude, which would swamp the two classifiers that are not trees.
        return np.log1p(self.clicks.values[rows])


@dataclass(frozen=True)
class _Examples:
    pairs: Pairs
    label: NDArray[np.int8]
    counts: Floats  # by kind and label, over all the pairs that the scores are calibrated for


def _fit(evidence: Evidence, seed: int, names: Sequence[str]) -> Fitted | str:
    if evidence.clicks is None or not len(evidence.clicks.pairs):
        return "No loaded clickstream has clicks between this collection's concepts."
    lookup, labels = _Lookup(evidence.clicks), evidence.labels["concept"]
    is_whole_graph = only_positive(labels)
    examples = _closed_world(labels, lookup) if is_whole_graph else _counted(labels.pairs, labels.label, lookup)
    negatives, positives = examples.counts[: Kind.BELOW_FLOOR].sum(axis=0)
    if min(negatives, positives) < MIN_PER_CLASS:
        found = f"{positives:.0f} positive and {negatives:.0f} negative pairs"
        return f"Clicks cover {found}, and {MIN_PER_CLASS} of each are needed."

    kinds, rows = lookup.find(examples.pairs)
    drawn = _draw(kinds, examples.label, seed)
    features, label = lookup.features(rows[drawn]), examples.label[drawn]
    chosen = classifiers.choose(names, features, label, examples.pairs[drawn], seed)
    slope, intercept = platt(chosen.held_out, label)
    # Drawing a share of each class moved the odds by the ratio of the shares.
    shares = MAX_PER_CLASS / np.maximum(examples.counts, MAX_PER_CLASS)
    intercepts = intercept + np.log(shares[:, 0] / shares[:, 1])
    # A pair with no row gets the rate of its kind, held near the overall rate while that kind has few labels.
    overall_rate = examples.counts[:, 1].sum() / examples.counts.sum()
    rates = (examples.counts[:, 1] + 2 * overall_rate) / (examples.counts.sum(axis=1) + 2)

    def score(pairs: Pairs) -> Floats:
        kinds, rows = lookup.find(pairs)
        scores, has_row = rates[kinds], kinds < Kind.BELOW_FLOOR
        if has_row.any():
            log_odds = chosen.log_odds(lookup.features(rows[has_row]))
            scores[has_row] = expit(slope * log_odds + intercepts[kinds[has_row]])
        return scores

    def updated(more: Evidence) -> Fitted:
        refitted = _fit(more, seed, [chosen.name])
        return fitted if isinstance(refitted, str) else refitted

    fitted = Fitted(
        score,
        overall=score if is_whole_graph else None,
        updated=updated,
        note=f"{chosen.name}, with a cross-validated AUC of {chosen.auc:.2f} on {len(label)} clicked pairs",
        importances=dict(zip(evidence.clicks.columns, chosen.importances().tolist(), strict=True)),
    )
    return fitted


def _counted(pairs: Pairs, label: NDArray[np.int8], lookup: _Lookup) -> _Examples:
    counts = np.zeros((len(Kind), 2))
    np.add.at(counts, (lookup.find(pairs)[0], label), 1)
    return _Examples(pairs, label, counts)


def _closed_world(labels: Labels, lookup: _Lookup) -> _Examples:
    """The labels list only what is true, so every other pair of labelled concepts is a 0."""
    size, items = lookup.size, labelled_items(labels)
    true = known_positives(labels, size)
    clicked = lookup.clicks.pairs[np.isin(lookup.clicks.pairs, items).all(axis=1)]
    positives, negatives = pairs_of(true), pairs_of(adjacency(clicked, size) > true)
    label = np.repeat(np.array([1, 0], np.int8), [len(positives), len(negatives)])
    examples = _counted(np.concatenate([positives, negatives]), label, lookup)

    # The 0s without clicks are counted rather than listed, since they are nearly all pairs.
    linked = int(lookup.clicks.has_article[items].sum())
    examples.counts[Kind.BELOW_FLOOR, 0] += linked * (linked - 1) - examples.counts[: Kind.NO_ARTICLE].sum()
    examples.counts[Kind.NO_ARTICLE, 0] += len(items) * (len(items) - 1) - examples.counts.sum()
    return examples


def _draw(kinds: NDArray[np.int64], label: NDArray[np.int8], seed: int) -> NDArray[np.int64]:
    rng = np.random.default_rng(seed)
    cells = [np.flatnonzero((kinds == kind) & (label == y)) for kind in (Kind.DIRECT, Kind.INDIRECT) for y in (0, 1)]
    return np.concatenate([rng.permutation(cell)[:MAX_PER_CLASS] for cell in cells])
