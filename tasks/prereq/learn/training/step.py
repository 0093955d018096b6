"""The nightly training of one collection: grade each model on held-out labels, then score with all of them."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path

import pyarrow as pa

from prereq.core import lake
from prereq.core.pairs import LEVELS, Level
from prereq.core.settings.root import Settings
from prereq.learn.models.evidence import Evidence, Fitted, Outcome
from prereq.learn.training import candidates, holdout, tables
from prereq.learn.training.fitting import Calibrated, fit, with_rules
from prereq.learn.training.grading import Answer, Trial, metrics
from prereq.learn.training.inputs import load

log = logging.getLogger(__name__)


def train(name: str, folder: Path, settings: Settings, out: Path) -> None:
    """Write every table of `lake.TRAINED` into `out`, from those of `inputs.TABLES` in `folder`."""
    evidence, splits = load(folder)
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
    lake.write(out, "scores", name, tables.joined("scores", scores))
    lake.write(out, "models", name, models)
    lake.write(out, "importances", name, importances)
    lake.write(out, "metrics", name, metrics(answers))
    lake.write(out, "held_out", name, tables.joined("held_out", [tables.held_out(each, evidence) for each in answers]))
    lake.write(out, "curriculum_reasons", name, [])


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
) -> tuple[list[pa.Table], list[lake.Row]]:
    chosen = candidates.choose(evidence, level, settings)
    trained = [model for model, fitted in outcomes.items() if isinstance(fitted, Fitted)]
    default = min(trained, key=lambda model: (model != "combined", model == "rules"))
    scores: list[pa.Table] = []
    models = []
    for model, fitted in outcomes.items():
        row: lake.Row = {"level": level, "model": model, "is_default": model == default, "topped_up": 0}
        if isinstance(fitted, str):
            models.append(row | {"status": "fallback", "note": fitted})
            continue
        calibrated = Calibrated(fitted, evidence.labels[level], len(evidence.items[level]))
        scores.append(tables.scores(model, calibrated, evidence, level, chosen.pairs))
        background = float(calibrated.score(chosen.others).mean()) if len(chosen.others) else 0.0
        models.append(
            row | {"status": "trained", "note": fitted.note, "background": background, "coverage": chosen.coverage}
        )
    return scores, models
