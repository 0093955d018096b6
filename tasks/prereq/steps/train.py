"""Trains each changed collection, or tops up its scores."""

from functools import partial
from pathlib import Path

from prereq.core.cache import fingerprint
from prereq.core.settings.root import Settings
from prereq.learn.training import top_up
from prereq.learn.training.draft_ids import store_by_id
from prereq.steps.collection import Collection, contents, gathered, passed
from prereq.steps.pretrained import confirm_embedding
from prereq.steps.results import advance, run_in_subprocess_if_large
from prereq.steps.run import Run

_SETTINGS = {"models", "seed", "top_up", "labels", "embedding", "concepts", "curriculum", "gkrom", "autoreq", "edges"}


def train(run: Run) -> None:
    advance(passed(run, "features"), "trained", _key, _build)


def recipe(run: Run) -> str:
    """What a top-up must share with the training that it builds on."""
    return fingerprint(_settings(run), run.code, run.pretrained)


def training_tables(collection: Collection) -> dict[str, Path]:
    return collection.tables("derived", "ingested", "features")


def _settings(run: Run) -> object:
    return run.settings.model_dump(mode="json", include=_SETTINGS)


def _key(collection: Collection) -> object:
    # A collection that is built again from the same inputs is catching up on the training that a top-up put off.
    return [
        contents(training_tables(collection)),
        _settings(collection.run),
        collection.run.changed[collection.name] == collection.last_build.inputs,
    ]


def _build(collection: Collection, out: Path) -> None:
    confirm_embedding(collection.run.settings, collection.run.pretrained)
    earlier = collection.live_tables if collection.last_build.recipe == recipe(collection.run) else None
    with gathered(collection, training_tables(collection)) as tables:
        work = partial(_write_tables, collection.name, tables, earlier, collection.run.settings, out)
        run_in_subprocess_if_large(work, "Its training", tables)


def _write_tables(name: str, tables: Path, earlier: Path | None, settings: Settings, out: Path) -> None:
    if earlier and (new := top_up.new_resources(earlier, tables, settings)) is not None:
        top_up.top_up(name, earlier, new, tables, settings, out)
    else:
        from prereq.learn.training import step  # slow to import

        step.train(name, tables, settings, out)
    store_by_id(name, tables, out)
