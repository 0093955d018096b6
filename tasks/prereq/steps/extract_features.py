"""Computes a collection's text vectors, and what follows from its texts alone."""

import logging
from functools import partial
from pathlib import Path

from prereq.core.settings.root import Settings
from prereq.steps.collection import Collection, contents, passed
from prereq.steps.pretrained import confirm_embedding
from prereq.steps.results import advance, run_in_subprocess_if_large
from prereq.steps.run import Run

_READ = ("concepts", "resources", "sections", "transcripts", "given_containment")

log = logging.getLogger(__name__)


def extract_features(run: Run) -> None:
    advance(passed(run, "checks.labels"), "features", _key, _build)


def _key(collection: Collection) -> object:
    settings = collection.run.settings
    return [contents(collection.tables("ingested"), *_READ), settings.embedding, settings.concepts, settings.curriculum]


def _build(collection: Collection, out: Path) -> None:
    confirm_embedding(collection.run.settings, collection.run.pretrained)
    tables = collection.results["ingested"]
    run_in_subprocess_if_large(
        partial(_write_tables, collection.name, tables, collection.run.settings, out), "Its feature extraction", tables
    )


def _write_tables(name: str, tables: Path, settings: Settings, out: Path) -> None:
    # These are slow to import.
    from prereq.learn.concepts.step import find_lessons
    from prereq.learn.placement import place_videos
    from prereq.learn.training.vectors import embed_all

    log.info("%s: finding lessons and computing text vectors", name)
    find_lessons(name, tables, settings, out)
    embed_all(tables, settings)
    place_videos(name, tables, settings, out)
