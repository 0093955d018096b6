"""The nightly training of one collection: grade each model on held-out labels, then score with all of them."""

import logging
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from prereq import lake
from prereq.models.evidence import LEVELS, Evidence, Fitted, Level, Outcome, Pairs
from prereq.models.teaching import coverings
from prereq.settings.root import Settings
from prereq.training import candidates, holdout
from prereq.training.fitting import Calibrated, fit, with_rules
from prereq.training.grading import Answer, Trial, metrics
from prereq.training.inputs import load

log = logging.getLogger(__name__)

Columns = Mapping[str, Any]  # an array per column, or one string for all its rows


def train(name: str, ingested: Path, derived: Path, settings: Settings, out: Path) -> None:
    """Write every table of `lake.TRAINED` into `out`."""
    evidence, splits = load(ingested, derived)
    trial = Trial(evidence, {at: holdout.nightly(evidence.labels[at], splits[at], settings.seed) for at in LEVELS})
    answers: list[Answer] = []
    outcomes: dict[str, Outcome] = {}
    for model in with_rules(settings.models):
        log.info("%s: training %s", name, model)
        graded = fit(model, trial.training, settings)
        answers += trial.answers(model, graded)
        outcomes[model] = _with_all_labels(model, graded, trial.levels, evidence, settings)

    scores, models, importances = [], [], []
    for level in (level for level in LEVELS if len(evidence.items[level])):
        at_level = {model: outcome[level] for model, outcome in outcomes.items()}
        level_scores, level_models = _score(at_level, evidence, level, settings)
        scores += level_scores
        models += level_models
        importances += [
            {"level": level, "model": model, "feature": feature, "importance": importance}
            for model, fitted in at_level.items()
            if isinstance(fitted, Fitted)
            for feature, importance in fitted.importances.items()
        ]
    lake.write(out, "scores", name, _joined("scores", scores))
    lake.write(out, "models", name, models)
    lake.write(out, "importances", name, importances)
    lake.write(out, "metrics", name, metrics(answers))
    lake.write(out, "held_out", name, _joined("held_out", [_held_out(answer, evidence) for answer in answers]))
    lake.write(out, "coverings", name, _coverings(evidence, settings))


def _with_all_labels(
    model: str, graded: Outcome, behind: Sequence[Level], evidence: Evidence, settings: Settings
) -> Outcome:
    """Tell a model of the labels that were held out, fitting it again only if it cannot be updated."""
    if not behind:
        return graded
    updates = {
        level: fitted.updated for level, fitted in graded.items() if isinstance(fitted, Fitted) and fitted.updated
    }
    if any(level not in updates for level in behind):
        return fit(model, evidence, settings)
    return graded | {level: update(evidence) for level, update in updates.items()}


def _score(
    outcomes: Mapping[str, Fitted | str], evidence: Evidence, level: Level, settings: Settings
) -> tuple[list[Columns], list[lake.Row]]:
    chosen = candidates.choose(evidence, level, settings)
    ends = _ends(evidence, level, chosen.pairs)
    trained = [model for model, fitted in outcomes.items() if isinstance(fitted, Fitted)]
    default = min(trained, key=lambda model: (model != "combined", model == "rules"))
    scores: list[Columns] = []
    models = []
    for model, fitted in outcomes.items():
        row: lake.Row = {"level": level, "model": model, "is_default": model == default}
        if isinstance(fitted, str):
            models.append(row | {"status": "fallback", "note": fitted})
            continue
        calibrated = Calibrated(fitted, evidence.labels[level], len(evidence.items[level]))
        score, overall = calibrated.score_and_overall(chosen.pairs)
        background = float(calibrated.score(chosen.others).mean()) if len(chosen.others) else 0.0
        models.append(
            row | {"status": "trained", "note": fitted.note, "background": background, "coverage": chosen.coverage}
        )
        scores.append(
            {**ends, "model": model, "score": score.astype(np.float32), "overall": overall.astype(np.float32)}
        )
    return scores, models


def _held_out(answer: Answer, evidence: Evidence) -> Columns:
    asked = answer.question
    ends = _ends(evidence, answer.level, asked.pairs)
    return {**ends, "model": answer.model, "holdout": asked.holdout, "label": asked.label, "score": answer.score}


def _coverings(evidence: Evidence, settings: Settings) -> Columns:
    pairs, mentions, teaches = coverings(evidence, settings)
    resource, concept = _names(evidence, "resource", pairs[:, 0]), _names(evidence, "concept", pairs[:, 1])
    return {"resource": resource, "concept": concept, "mentions": mentions, "teaches": teaches}


def _ends(evidence: Evidence, level: Level, pairs: Pairs) -> Columns:
    prerequisite, dependent = (_names(evidence, level, end) for end in pairs.T)
    return {"level": level, "prerequisite": prerequisite, "dependent": dependent}


def _names(evidence: Evidence, level: Level, numbers: np.ndarray) -> pa.Array:
    return pa.array(evidence.items[level].names, pa.string()).take(np.asarray(numbers, np.int64))


def _joined(table: str, parts: Sequence[Columns]) -> Columns:
    chunks = defaultdict(list)
    for part in parts:
        for column, values in part.items():
            cells = pa.repeat(values, len(part["score"])) if isinstance(values, str) else values
            chunks[column].append(pa.array(cells, lake.TRAINED[table][column]))
    return {column: pa.chunked_array(chunks[column], kind) for column, kind in lake.TRAINED[table].items()}
