"""Fits the combined model at both levels, each with what the other tells it."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from prereq.core.pairs import Level
from prereq.core.settings.root import Settings
from prereq.learn.models.calibration import only_positive
from prereq.learn.models.combined.features import Featurizer
from prereq.learn.models.combined.model import Model
from prereq.learn.models.combined.profile import profile
from prereq.learn.models.combined.structure import Known, know
from prereq.learn.models.combined.training import Heads, train
from prereq.learn.models.evidence import Evidence, Fitted, Outcome

_OTHER: dict[Level, Level] = {"concept": "resource", "resource": "concept"}


def fit(evidence: Evidence, settings: Settings) -> Outcome:
    made = featurizers(evidence, settings)
    return {
        level: _fitted(level, made[level], evidence, settings) if level in made else f"There are fewer than 2 {level}s."
        for level in evidence.wanted
    }


def featurizers(evidence: Evidence, settings: Settings) -> dict[Level, Featurizer]:
    """One for each wanted level that has a pair."""
    pairs, mentions, teaches = evidence.coverings.pairs, evidence.coverings.mentions, evidence.coverings.teaches
    made = {}
    for level in evidence.wanted:
        items, other = evidence.items[level], _OTHER[level]
        if len(items) < 2:
            continue
        ends, shape = tuple(pairs.T[:: 1 if level == "resource" else -1]), (len(items), len(evidence.items[other]))
        covers = csr_array((teaches, ends), shape=shape, dtype=np.float32)
        context = csr_array((np.log1p(mentions) + teaches, ends), shape=shape, dtype=np.float32)
        clicks = evidence.clicks if level == "concept" else None
        made[level] = Featurizer(profile(items, context, settings.embedding), covers, known_at(evidence, other), clicks)
    return made


def known_at(evidence: Evidence, level: Level) -> Known:
    labels = evidence.labels[level]
    return know(labels.where(labels.given), len(evidence.items[level]))


def _fitted(
    level: Level, featurizer: Featurizer, evidence: Evidence, settings: Settings, heads: Heads | None = None
) -> Fitted:
    known, mixed = known_at(evidence, level), not only_positive(evidence.labels[level])
    if heads is None or not heads.suits(known, mixed):
        heads = train(featurizer, known, mixed, settings.seed)

    def updated(more: Evidence) -> Fitted:
        # The heads read labels only through features, so a few more need no training.
        return _fitted(level, replace(featurizer, other=known_at(more, _OTHER[level])), more, settings, heads)

    model = Model(featurizer, known, heads)
    if heads is None:
        return Fitted(model.score, model.overall, updated, "Too few labels to learn from: texts and order decide.")
    return Fitted(model.score, model.overall, updated, importances=heads.importances())
