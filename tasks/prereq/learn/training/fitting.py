"""Fits a model by name, and asks it for scores that keep the promised calibration."""

from collections.abc import Iterable
from functools import cached_property
from importlib import import_module

import numpy as np

from prereq.core.pairs import Floats, Labels, Pairs
from prereq.core.settings.root import Settings
from prereq.learn.models.calibration import Scorer, only_positive, shift_to_all_pairs, shifted
from prereq.learn.models.evidence import Evidence, Fitted, Outcome


def with_rules(models: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(["rules", *models]))


def fit(model: str, evidence: Evidence, settings: Settings) -> Outcome:
    return import_module(f"prereq.learn.models.{model}").fit(evidence, settings)


class Calibrated:
    """A fitted model, and the labels that it was fitted on."""

    def __init__(self, fitted: Fitted, labels: Labels, size: int) -> None:
        self._fitted, self._labels, self._size = fitted, labels, size

    def score(self, pairs: Pairs) -> Floats:
        """For pairs like the given labels; where those list only positives, for all pairs."""
        is_shifted = only_positive(self._labels) and not self._fitted.overall
        return self._overall(pairs) if is_shifted else self._in_chunks(self._fitted.score, pairs)

    def score_and_overall(self, pairs: Pairs) -> tuple[Floats, Floats]:
        score = self.score(pairs)
        if self._fitted.overall:
            return score, self._overall(pairs)
        return score, score if only_positive(self._labels) else shifted(score, self._shift)

    def direct(self, pairs: Pairs) -> Floats:
        return self._fitted.direct(pairs) if self._fitted.direct else np.zeros(len(pairs))

    def _overall(self, pairs: Pairs) -> Floats:
        if self._fitted.overall:
            return self._in_chunks(self._fitted.overall, pairs)
        return shifted(self._in_chunks(self._fitted.score, pairs), self._shift)

    @cached_property
    def _shift(self) -> float:
        return shift_to_all_pairs(self._fitted.score, self._labels, self._size)

    def _in_chunks(self, score: Scorer, pairs: Pairs) -> Floats:
        chunk = self._fitted.chunk
        return np.concatenate([np.zeros(0), *(score(pairs[at : at + chunk]) for at in range(0, len(pairs), chunk))])
