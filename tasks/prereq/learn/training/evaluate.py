"""Cross-validation, by pair and by whole item."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path

from tqdm import tqdm

from prereq.core.lake import Row
from prereq.core.pairs import LEVELS
from prereq.core.settings.root import Settings
from prereq.learn.training import holdout
from prereq.learn.training.fitting import fit, with_rules
from prereq.learn.training.grading import Answer, Fold, metrics
from prereq.learn.training.inputs import load


def evaluate(name: str, folder: Path, settings: Settings, models: Sequence[str] | None = None) -> list[Row]:
    """Rows of the `metrics` table for `models`, or else those in the settings, and always for rules."""
    evidence, splits = load(folder)
    plans = list(product([holdout.pair_fold, holdout.item_fold], range(settings.labels.folds)))
    answers: list[Answer] = []
    for hide, fold in tqdm(plans, desc=name, unit="fold", disable=None):
        held = Fold(evidence, {level: hide(evidence.labels[level], splits[level], fold) for level in LEVELS})
        if any(held.questions.values()):
            for model in with_rules(models or settings.models):
                answers += held.answers(model, fit(model, held.training, settings))
    return metrics(answers)
