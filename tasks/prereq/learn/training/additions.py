"""Scores a few new resources, by models that are fitted on the part of the catalogue that bears on them."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from prereq.core.settings.root import Settings
from prereq.learn.models.evidence import Evidence, Fitted
from prereq.learn.training import candidates, tables
from prereq.learn.training.draft import draft
from prereq.learn.training.fitting import Calibrated, fit, with_rules

Numbers = NDArray[np.int64]


def scores(evidence: Evidence, names: list[str], settings: Settings) -> pa.Table:
    """The rows of `scores` for the new resources' candidates."""
    new = np.flatnonzero(np.isin(np.array(evidence.items["resource"].names, object), names))
    pairs = candidates.of_resources(evidence, new, settings)
    labelled = [evidence.labels["resource"].pairs.ravel(), evidence.containment.pairs[:, 0]]
    chosen = np.unique(np.concatenate([pairs.ravel(), *labelled]))
    part, pairs = _narrowed(evidence, chosen), np.searchsorted(chosen, pairs)
    scored = []
    for model in with_rules(settings.models):
        if isinstance(fitted := fit(model, part, settings)["resource"], Fitted):
            calibrated = Calibrated(fitted, part.labels["resource"], len(chosen))
            scored.append(tables.scores(model, calibrated, part, "resource", pairs))
    return pa.concat_tables(scored)


def redrafted(
    earlier: pa.Table, scored: pa.Table, models: pa.Table, evidence: Evidence, settings: Settings
) -> pa.Table:
    """The `earlier` draft, with the resources' part chosen again from `scored`, which has the new ones' rows too."""
    is_resource = pc.field("level") == "resource"
    default = models.filter(is_resource & pc.field("is_default"))["model"][0]
    scored = scored.filter(is_resource & (pc.field("model") == default))
    again, ends = draft(scored, evidence, "resource", settings.edges.threshold), ["prerequisite", "dependent"]
    # Only training can say what the models make of a labelled pair, which is needed if the label is undone.
    labels = evidence.labels["resource"]
    names = pa.array(evidence.items["resource"].names)
    labelled = pa.table([names.take(end) for end in labels.pairs[labels.given].T], ends)
    kept = (
        earlier.filter(is_resource).join(labelled, ends, join_type="left semi").join(again, ends, join_type="left anti")
    )
    return pa.concat_tables([earlier.filter(~is_resource), again, kept])


def _narrowed(evidence: Evidence, chosen: Numbers) -> Evidence:
    """Only the chosen resources, which are in order and include every labelled one."""
    labels, held = evidence.labels["resource"], evidence.containment
    held_pairs = np.column_stack([np.searchsorted(chosen, held.pairs[:, 0]), held.pairs[:, 1]])
    return replace(
        evidence,
        coverings=evidence.coverings.among(0, chosen),
        items={**evidence.items, "resource": evidence.items["resource"].take(chosen)},
        labels={**evidence.labels, "resource": replace(labels, pairs=np.searchsorted(chosen, labels.pairs))},
        containment=replace(held, pairs=held_pairs),
        wanted=("resource",),
    )
