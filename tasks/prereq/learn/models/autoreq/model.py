"""Fits Auto-req at each level that has labels enough."""

import numpy as np
from scipy.special import expit

from prereq.core.pairs import Floats, Labels, Level, Pairs
from prereq.core.reach import adjacency, bounded_closure, pairs_of
from prereq.core.settings.root import Settings
from prereq.core.threads import parallel_map
from prereq.learn.models.autoreq.classifiers import NAMES, Choice, Ensemble, choose
from prereq.learn.models.autoreq.features import BLOCK, Prepared, pair_features, prepare
from prereq.learn.models.calibration import only_positive
from prereq.learn.models.evidence import Evidence, Fitted, Outcome

FEWEST_PER_CLASS = 10
MOST_PER_CLASS = 10_000


def fit(evidence: Evidence, settings: Settings) -> Outcome:
    """Scores are calibrated at the labels' class ratio. Where negatives are sampled, training corrects for that."""
    return {level: _fit(evidence, level, settings) for level in evidence.wanted}


def _fit(evidence: Evidence, level: Level, settings: Settings) -> Fitted | str:
    negatives, positives = np.bincount(evidence.labels[level].label, minlength=2)
    if min(negatives, positives) < FEWEST_PER_CLASS:
        return (
            f"Auto-req needs {FEWEST_PER_CLASS} {level} pairs labelled 1 and as many labelled or sampled as 0. "
            f"It has {positives} and {negatives}."
        )
    corpus = [text for items in evidence.items.values() for text in items.texts if text]
    return _train(prepare(evidence.items[level], settings, corpus), evidence, level, settings)


def _train(
    prepared: Prepared, evidence: Evidence, level: Level, settings: Settings, earlier: Choice | None = None
) -> Fitted:
    labels = evidence.labels[level]
    if only_positive(labels):
        labels = _with_implied(labels, len(evidence.items[level]), settings.labels.depth)
    labels, shift = _sample(labels, settings.seed)
    families = pair_features(prepared, labels.pairs)
    features = np.hstack(list(families.values()))
    choice = earlier or choose(settings.autoreq.classifiers, features, labels.label, labels.pairs, settings.seed)
    ensemble = Ensemble(choice.kind, features, labels.label, settings.autoreq.trees, settings.seed)

    def of_block(pairs: Pairs) -> Floats:
        return ensemble.log_odds(np.hstack(list(pair_features(prepared, pairs).values())))

    def score(pairs: Pairs) -> Floats:
        parts = (pairs[start : start + BLOCK] for start in range(0, len(pairs), BLOCK))
        log_odds = np.concatenate([[], *parallel_map(of_block, parts)])
        return expit(choice.slope * log_odds + choice.intercept + shift)

    shares = ensemble.importances / max(ensemble.importances.sum(), 1e-12)
    by_family = np.split(shares, np.cumsum([columns.shape[1] for columns in families.values()])[:-1])
    return Fitted(
        score=score,
        updated=lambda more: _train(prepared, more, level, settings, choice),
        note=f"{NAMES[choice.kind]}, with a cross-validated Brier score of {choice.brier:.3f}.",
        importances={family: float(part.sum()) for family, part in zip(families, by_family, strict=True)},
    )


def _with_implied(labels: Labels, size: int, depth: int | None) -> Labels:
    """Labels that list only edges are a graph. Most of its true pairs are distant ones, which look unlike its edges."""
    implied = pairs_of(bounded_closure(labels, size, depth) > adjacency(labels.pairs, size))
    ones = np.ones(len(implied), bool)
    return Labels(np.r_[labels.pairs, implied], np.r_[labels.label, ones], np.r_[labels.given, ones])


def _sample(labels: Labels, seed: int) -> tuple[Labels, float]:
    """A bounded number of each class, and the change of log odds that restores their ratio."""
    rng, keep, kept_share = np.random.default_rng(seed), np.zeros(len(labels.label), bool), []
    for value in (0, 1):
        rows = np.flatnonzero(labels.label == value)
        keep[rng.permutation(rows)[:MOST_PER_CLASS]] = True
        kept_share.append(keep[rows].mean())
    return labels.where(keep), float(np.log(kept_share[0] / kept_share[1]))
