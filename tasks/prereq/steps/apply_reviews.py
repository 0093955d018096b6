"""Lays corrections and verdicts over a collection, and gives its items their lasting ids."""

from functools import partial
from pathlib import Path

from prereq.ingest.collection.ingest import ingest
from prereq.steps.collection import Collection, contents
from prereq.steps.run import Run
from prereq.steps.stages import advance, apart_if_large
from prereq.steps.vet_concepts import vet_concepts

_MEMORY = ("identities", "bindings")  # all that is read of a live build that has them


def apply_reviews(run: Run) -> list[Collection]:
    return advance(vet_concepts(run), "ingested", _key, _build)


def _key(one: Collection) -> object:
    live = {file.stem: file for file in one.live_tables.glob("*.parquet")} if one.live_tables else {}
    return [
        contents(one.tables("material", "proposals", "answers.concepts")),
        one.digests("review"),
        contents(live, *_MEMORY) or contents(live),
    ]


def _build(one: Collection, out: Path) -> None:
    material, proposals = one.results["material"], one.tables("proposals", "answers.concepts").get("proposals")
    work = partial(ingest, one.name, one.folder, material, proposals and proposals.parent, one.live_tables, out)
    try:
        apart_if_large(work, "Applying its reviews", material)
    finally:
        one.confirm("review")
