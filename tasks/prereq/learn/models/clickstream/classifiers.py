"""The paper's four classifiers, and the choice among them by cross-validation."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import logit
from sklearn.ensemble import AdaBoostClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from prereq.core.pairs import Floats, Pairs
from prereq.learn.models.folds import stratified_folds

NAMES = ("logistic regression", "naive Bayes", "decision tree", "AdaBoost")  # a tie goes to the earlier
FOLDS = 5


@dataclass(frozen=True)
class Chosen:
    name: str
    model: Pipeline
    auc: float
    held_out: Floats  # each example's log odds, from the fold that did not train on it

    def log_odds(self, features: Floats) -> Floats:
        return _log_odds(self.model, features)

    def importances(self) -> Floats:
        """Shares of 1: Gini importance for trees, else the size of a feature's effect in standard deviations."""
        classifier = self.model[-1]
        if isinstance(classifier, LogisticRegression):
            sizes = np.abs(classifier.coef_[0])
        elif isinstance(classifier, GaussianNB):
            sizes = np.abs(classifier.theta_[1] - classifier.theta_[0])
        else:
            sizes = classifier.feature_importances_
        return sizes / (sizes.sum() or 1)


def choose(names: Sequence[str], features: Floats, label: NDArray[np.int8], pairs: Pairs, seed: int) -> Chosen:
    """The classifier with the best held-out AUC, fitted on all examples."""
    folds = stratified_folds(pairs, label, FOLDS, seed)
    held_out = {name: _held_out(name, features, label, folds, seed) for name in names}
    aucs = {name: float(roc_auc_score(label, log_odds)) for name, log_odds in held_out.items()}
    best = max(names, key=aucs.__getitem__)
    return Chosen(best, _fitted(best, features, label, seed), aucs[best], held_out[best])


def _fitted(name: str, features: Floats, label: NDArray[np.int8], seed: int) -> Pipeline:
    small_tree = DecisionTreeClassifier(max_depth=3)
    classifier = {
        "logistic regression": LogisticRegression(C=0.3, max_iter=500),
        "naive Bayes": GaussianNB(var_smoothing=1e-3),
        "decision tree": DecisionTreeClassifier(max_depth=5, min_samples_leaf=15, random_state=seed),
        "AdaBoost": AdaBoostClassifier(small_tree, n_estimators=40, learning_rate=0.5, random_state=seed),
    }[name]
    try:
        return make_pipeline(StandardScaler(), classifier).fit(features, label)
    except ValueError:
        if name != "AdaBoost":
            raise
        # AdaBoost refuses to start when its first tree is no better than a coin.
        return make_pipeline(StandardScaler(), small_tree).fit(features, label)


def _held_out(name: str, features: Floats, label: NDArray[np.int8], folds: NDArray, seed: int) -> Floats:
    log_odds = np.zeros(len(label))
    for fold in np.unique(folds):
        held = folds == fold
        log_odds[held] = _log_odds(_fitted(name, features[~held], label[~held], seed), features[held])
    return log_odds


def _log_odds(model: Pipeline, features: Floats) -> Floats:
    with np.errstate(divide="ignore", invalid="ignore"):  # naive Bayes on features that are all constant
        probabilities = np.nan_to_num(model.predict_proba(features)[:, 1], nan=0.5)
    return logit(probabilities.clip(1e-4, 1 - 1e-4))
