"""Lays corrections and verdicts over a collection, and gives its items their lasting ids."""

from pathlib import Path

from prereq.ingest.collection.ingest import ingest
from prereq.steps.collection import Collection, contents
from prereq.steps.read_collection import read_collection
from prereq.steps.run import Run
from prereq.steps.stages import advance

_MEMORY = ("identities", "bindings")  # all that is read of a live build that has them


def apply_reviews(run: Run) -> list[Collection]:
    return advance(read_collection(run), "ingested", _key, _build)


def _key(one: Collection) -> object:
    live = {file.stem: file for file in one.live_tables.glob("*.parquet")} if one.live_tables else {}
    return [
        contents(one.tables("material", "proposals")),
        one.digests("review"),
        contents(live, *_MEMORY) or contents(live),
    ]


def _build(one: Collection, out: Path) -> None:
    proposals = one.results["proposals"] if one.tables("proposals") else None
    try:
        ingest(one.name, one.folder, one.results["material"], proposals, one.live_tables, out)
    finally:
        one.confirm("review")
