"""The nightly training of one collection: grade each model on held-out labels, then score with all of them."""

import logging
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from prereq.core import lake
from prereq.core.pairs import LEVELS, Level
from prereq.core.settings.root import Settings
from prereq.learn.models.evidence import Evidence, Fitted, Outcome
from prereq.learn.training import holdout, tables
from prereq.learn.training.fitting import fit, with_rules
from prereq.learn.training.grading import Answer, Fold, metrics
from prereq.learn.training.inputs import load
from prereq.learn.training.scoring import level_tables

log = logging.getLogger(__name__)


def train(name: str, folder: Path, settings: Settings, out: Path) -> None:
    """Write every table of `lake.TRAINED` into `out`, from those in `folder`."""
    evidence, splits = load(folder)
    fold = Fold(evidence, {at: holdout.nightly(evidence.labels[at], splits[at], settings.seed) for at in LEVELS})
    answers: list[Answer] = []
    outcomes: dict[str, Outcome] = {}
    for model in with_rules(settings.models):
        log.info("%s: training %s", name, model)
        graded = fit(model, fold.training, settings)
        answers += fold.answers(model, graded)
        outcomes[model] = _with_all_labels(model, graded, fold.levels, evidence, settings)

    with ExitStack() as files:
        append = {table: files.enter_context(lake.appending(out, table, name)) for table in lake.TRAINED}
        for level in LEVELS:
            for table, rows in level_tables(outcomes, evidence, level, settings):
                append[table](rows)
        for answer in answers:
            append["held_out"](tables.held_out(answer, evidence))
        append["metrics"](metrics(answers))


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
