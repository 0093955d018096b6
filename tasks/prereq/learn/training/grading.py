"""Puts held-out questions to a model, and measures its answers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from scipy.special import logit
from sklearn.metrics import average_precision_score, roc_auc_score

from prereq.core.lake import Row
from prereq.core.pairs import LEVELS, Floats, Level
from prereq.learn.models.calibration import prevalence, shifted
from prereq.learn.models.evidence import Evidence, Fitted, Outcome
from prereq.learn.training import holdout
from prereq.learn.training.fitting import Calibrated
from prereq.learn.training.holdout import Hidden, Question

_MEASURES = ("accuracy", "f1", "auc", "ap", "brier")


@dataclass(frozen=True)
class Answer:
    level: Level
    model: str
    question: Question
    score: Floats


class Fold:
    """One way of holding labels out. Models are fitted on `training`, which lacks them."""

    def __init__(self, evidence: Evidence, hidden: Mapping[Level, Hidden]) -> None:
        self.levels = [level for level in LEVELS if hidden[level].takes_any()]  # those that lost labels
        self.training = holdout.without(evidence, hidden)
        self.questions = {
            level: holdout.questions(evidence.labels[level], hidden[level], len(evidence.items[level]))
            for level in LEVELS
        }

    def answers(self, model: str, outcome: Outcome) -> Iterator[Answer]:
        for level, questions in self.questions.items():
            if not questions or not isinstance(fitted := outcome[level], Fitted):
                continue
            labels, size = self.training.labels[level], len(self.training.items[level])
            scores = Calibrated(fitted, labels, size).score(np.concatenate([asked.pairs for asked in questions]))
            parts = np.split(scores, np.cumsum([len(asked.label) for asked in questions])[:-1])
            for question, score in zip(questions, parts, strict=True):
                if question.sampled:  # Scores are for all pairs, where far fewer are positive than among these.
                    ratio = (labels.label.sum() + 1) / (len(labels.label) + 2)
                    score = shifted(score, logit(ratio) - logit(prevalence(labels, size)))
                yield Answer(level, model, question, score)


def metrics(answers: Iterable[Answer]) -> list[Row]:
    """A row per level, model and holdout, with means and standard deviations over the folds."""
    groups: dict[tuple[str, str, str], list[Answer]] = defaultdict(list)
    for answer in answers:
        groups[answer.level, answer.model, answer.question.holdout].append(answer)
    rows = []
    for (level, model, kind), folds in sorted(groups.items()):
        row: Row = {"level": level, "model": model, "holdout": kind, "folds": len(folds)}
        row["pairs"] = sum(len(fold.score) for fold in folds)
        measured = [measure(fold.question.label == 1, fold.score) for fold in folds]
        for name in _MEASURES:
            values = [fold[name] for fold in measured if name in fold]
            row[name] = float(np.mean(values)) if values else None
            if name in ("auc", "ap"):
                row[f"{name}_spread"] = float(np.std(values, ddof=1)) if len(values) > 1 else None
        rows.append(row)
    return rows


def measure(truth: np.ndarray, score: Floats) -> dict[str, float]:
    """A measure that these labels leave undefined is absent."""
    said = score >= 0.5
    found = {"accuracy": np.mean(said == truth), "brier": np.mean((score - truth) ** 2)}
    if truth.any():
        found["f1"] = 2 * np.sum(said & truth) / (said.sum() + truth.sum())
    if truth.any() and not truth.all():
        found |= {"auc": roc_auc_score(truth, score), "ap": average_precision_score(truth, score)}
    return {name: float(value) for name, value in found.items()}
