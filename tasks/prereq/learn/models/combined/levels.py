"""Fits the combined model at both levels, each with what the other tells it."""

from dataclasses import replace

import numpy as np

from prereq.core.pairs import LEVELS, Level
from prereq.core.reach import pairs_of
from prereq.core.settings.root import Settings
from prereq.learn.models.calibration import only_positive
from prereq.learn.models.combined.features import Featurizer
from prereq.learn.models.combined.material import across, prior_of
from prereq.learn.models.combined.model import Model
from prereq.learn.models.combined.structure import LabelGraph, build_label_graph
from prereq.learn.models.combined.training import Heads, train
from prereq.learn.models.evidence import Evidence, Fitted, Outcome

_CHUNK = 2_000_000  # pairs. Each call works through every item, so few large ones are cheaper
_OTHER: dict[Level, Level] = {"concept": "resource", "resource": "concept"}


def fit(evidence: Evidence, settings: Settings) -> Outcome:
    made = featurizers(evidence, settings)
    return {
        level: _fitted(level, made[level], evidence, settings) if level in made else f"There are fewer than 2 {level}s."
        for level in evidence.wanted
    }


def featurizers(evidence: Evidence, settings: Settings) -> dict[Level, Featurizer]:
    """One for each level that has a pair. The resources' builds on the concepts'."""
    made: dict[Level, Featurizer] = {}
    for level in LEVELS[: 2 if "resource" in evidence.wanted else 1]:
        if len(evidence.items[level]) >= 2:
            prior = prior_of(evidence, level, settings, made["concept"].prior.needs if made else None)
            covers, clicks = (
                across(evidence, level, evidence.coverings.teaches),
                evidence.clicks if level == "concept" else None,
            )
            made[level] = Featurizer(prior, covers, known_at(evidence, _OTHER[level]), clicks)
    return made


def known_at(evidence: Evidence, level: Level) -> LabelGraph:
    labels = evidence.labels[level]
    return build_label_graph(labels.where(labels.given), len(evidence.items[level]))


def _fitted(
    level: Level, featurizer: Featurizer, evidence: Evidence, settings: Settings, heads: Heads | None = None
) -> Fitted:
    known, mixed = known_at(evidence, level), not only_positive(evidence.labels[level])
    # The model for books has learnt from the approved lists, and can tell them from labels that leave much unsaid.
    is_taken_in = evidence.is_approved(level)[known.labels.pairs[:, 1]] & bool(featurizer.prior.books)
    rest = build_label_graph(known.labels.where(~is_taken_in), featurizer.size) if is_taken_in.any() else known
    if heads is None or not heads.suits(rest, mixed):
        heads = train(featurizer, rest, mixed, settings.seed)

    def updated(more: Evidence) -> Fitted:
        if level == "concept" and len(more.approved) > len(evidence.approved):
            # Approved lists shape the prior, and the heads took those that had lost an entry for mere labels.
            return _fitted(level, featurizers(replace(more, wanted=(level,)), settings)[level], more, settings)
        # The heads read labels only through features, so a few more need no training.
        return _fitted(level, replace(featurizer, other=known_at(more, _OTHER[level])), more, settings, heads)

    model = Model(featurizer, known, heads)
    prior = featurizer.prior
    fitted = Fitted(
        model.score,
        model.overall,
        updated,
        chunk=_CHUNK,
        direct=prior.direct,
        likely=featurizer.near if prior.books is None else np.vstack([featurizer.near, pairs_of(prior.books.needed)]),
        unlabelled=model.unlabelled,
        reasons=prior.reasons,
    )
    if heads is None:
        return replace(fitted, note="Too few labels to learn from: the pretrained model decides.")
    return replace(fitted, importances=heads.importances())
