"""Lays corrections and verdicts over a collection, and gives its items their lasting ids."""

from functools import partial
from pathlib import Path

from prereq.ingest.collection.ingest import ingest
from prereq.steps.collection import Collection, contents, passed
from prereq.steps.results import advance, run_in_subprocess_if_large
from prereq.steps.run import Run

_MEMORY = ("identities", "bindings")  # all that is read of a live build that has them


def apply_reviews(run: Run) -> None:
    advance(passed(run, "answers"), "ingested", _key, _build)


def _key(collection: Collection) -> object:
    live = {file.stem: file for file in collection.live_tables.glob("*.parquet")} if collection.live_tables else {}
    return [
        contents(collection.tables("material", "proposals", "answers")),
        collection.digests("review"),
        contents(live, *_MEMORY) or contents(live),
    ]


def _build(collection: Collection, out: Path) -> None:
    material, proposals = (
        collection.results["material"],
        collection.tables("proposals", "answers").get("proposals"),
    )
    work = partial(
        ingest,
        collection.name,
        collection.folder,
        material,
        proposals and proposals.parent,
        collection.live_tables,
        out,
    )
    try:
        run_in_subprocess_if_large(work, "Applying its reviews", material)
    finally:
        collection.confirm("review")
