"""Trains each changed collection, or tops up its scores."""

from functools import partial
from pathlib import Path

from prereq.core.cache import fingerprint
from prereq.core.settings.root import Settings
from prereq.learn.training import top_up
from prereq.steps.ask_prerequisites import ask_prerequisites
from prereq.steps.check import check
from prereq.steps.collection import Collection, contents, gathered
from prereq.steps.run import Run
from prereq.steps.stages import advance, apart_if_large

_SETTINGS = {"models", "seed", "top_up", "labels", "embedding", "concepts", "curriculum", "gkrom", "autoreq", "edges"}


def train(run: Run) -> list[Collection]:
    return advance(ask_prerequisites(run), "trained", _key, _build)


def check_scores(run: Run) -> list[Collection]:
    return check(train(run), "scores", "trained")


def recipe(run: Run) -> str:
    """What decides the scores, apart from the tables that the models read."""
    code = [run.code[result] for result in ("derived", "features", "trained")]
    return fingerprint(run.settings.model_dump(mode="json", include=_SETTINGS), code)


def training_tables(one: Collection) -> dict[str, Path]:
    return one.tables("derived", "ingested", "features", "answers.prerequisites")


def _key(one: Collection) -> object:
    # A collection that is built again from the same inputs is catching up on the training that a top-up put off.
    return [contents(training_tables(one)), recipe(one.run), one.run.changed[one.name] == one.last_build.inputs]


def _build(one: Collection, out: Path) -> None:
    earlier = one.live_tables if one.last_build.recipe == recipe(one.run) else None
    with gathered(one, training_tables(one)) as tables:
        work = partial(_write_tables, one.name, tables, earlier, one.run.settings, out)
        apart_if_large(work, "Its training", tables)


def _write_tables(name: str, tables: Path, earlier: Path | None, settings: Settings, out: Path) -> None:
    if earlier and (new := top_up.new_resources(earlier, tables, settings)) is not None:
        top_up.top_up(name, earlier, new, tables, settings, out)
    else:
        from prereq.learn.training import step  # slow to import

        step.train(name, tables, settings, out)
