"""The paper's three classifiers, and the choice among them by cross-validation."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from joblib import parallel_config
from lightgbm import LGBMClassifier
from numpy.typing import NDArray
from scipy.special import expit, logit
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

from prereq.core.pairs import Floats, Pairs
from prereq.core.settings.autoreq import Classifier
from prereq.core.threads import cores
from prereq.learn.models.calibration import platt
from prereq.learn.models.folds import stratified_folds

Label = NDArray[np.int8]

NAMES = {"extra_trees": "Extra Trees", "lightgbm": "LightGBM", "svc_forest": "Random forest with SVC feature selection"}
FOLDS = 3
TRIAL_TREES = 40  # enough to rank the classifiers
_WORTH_THREADS = 1000  # pairs


class Ensemble:
    """One classifier, fitted."""

    def __init__(self, kind: Classifier, features: Floats, label: Label, trees: int, seed: int) -> None:
        varies = np.ptp(features, axis=0) > 0
        self._columns = np.flatnonzero(varies) if varies.any() else np.arange(1)
        if kind == "svc_forest":
            self._columns = self._columns[_selected(features[:, self._columns], label)]
        # Predictions stay on one thread, or their sums would vary in order.
        with parallel_config("threading", n_jobs=cores() if len(label) >= _WORTH_THREADS else 1):
            self._trees = _untrained(kind, trees, seed).fit(features[:, self._columns], label)
        self.importances = np.zeros(features.shape[1])
        self.importances[self._columns] = self._trees.feature_importances_

    def log_odds(self, features: Floats) -> Floats:
        votes = np.asarray(self._trees.predict_proba(features.take(self._columns, axis=1)))[:, 1]
        return logit(0.002 + 0.996 * votes)  # a forest can be unanimous, which is not certainty


@dataclass(frozen=True)
class Choice:
    """A classifier, with the line that calibrates its log odds."""

    kind: Classifier
    slope: float
    intercept: float
    brier: float


def choose(kinds: Sequence[Classifier], features: Floats, label: Label, pairs: Pairs, seed: int) -> Choice:
    """The classifier whose calibrated scores are best on pairs that it has not seen."""
    fold = stratified_folds(pairs, label, FOLDS, seed)
    choices = []
    for kind in dict.fromkeys(kinds):
        log_odds = np.zeros(len(label))
        for held in (fold == number for number in range(FOLDS)):
            log_odds[held] = Ensemble(kind, features[~held], label[~held], TRIAL_TREES, seed).log_odds(features[held])
        slope, intercept = platt(log_odds, label)
        brier = float(np.mean((expit(slope * log_odds + intercept) - label) ** 2))
        choices.append(Choice(kind, slope, intercept, brier))
    return min(choices, key=lambda choice: choice.brier)


def _untrained(
    kind: Classifier, trees: int, seed: int
) -> ExtraTreesClassifier | RandomForestClassifier | LGBMClassifier:
    if kind == "extra_trees":
        return ExtraTreesClassifier(trees, random_state=seed)
    if kind == "svc_forest":
        return RandomForestClassifier(trees, random_state=seed)
    return LGBMClassifier(
        n_estimators=trees,
        learning_rate=min(12 / trees, 0.3),  # the same total step, so that a trial's calibration carries over
        num_leaves=24,
        min_child_samples=8,
        colsample_bytree=0.2,
        extra_trees=True,
        max_bin=31,
        importance_type="gain",
        random_state=seed,
        deterministic=True,
        force_col_wise=True,
        n_jobs=1,
        verbose=-1,
    )


def _selected(features: Floats, label: Label) -> NDArray[np.bool_]:
    """The features to which a linear SVC gives at least the mean weight."""
    machine = LinearSVC(C=0.01, dual=False, tol=0.01).fit(StandardScaler().fit_transform(features), label)
    weights = np.abs(machine.coef_[0])
    return weights >= min(weights.mean(), weights.max())
