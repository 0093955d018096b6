"""Lays corrections and verdicts over a collection, and gives its items their lasting ids."""

import shutil
from functools import partial
from pathlib import Path

from prereq.core.cache import file_digest
from prereq.core.files import scratch
from prereq.core.sources import SourceChangedError
from prereq.corrections import edits
from prereq.resolve.memory import Memory
from prereq.resolve.step import resolve
from prereq.steps.collection import Collection, contents, passed
from prereq.steps.results import advance, run_in_subprocess_if_large
from prereq.steps.run import Run


def apply_reviews(run: Run) -> None:
    for collection in passed(run, "answers"):
        with scratch(run.home.cache) as copies:
            advance([collection], "ingested", partial(_key, copies), partial(_build, copies))


def _key(copies: Path, collection: Collection) -> object:
    live = collection.live_tables
    return [
        contents(collection.tables("material", "proposals", "answers")),
        _copy_sheets(collection, copies),
        live and contents({table: live / f"{table}.parquet" for table in Memory._fields}),
    ]


def _copy_sheets(collection: Collection, copies: Path) -> dict[str, str]:
    """Teachers go on editing, so a run reads copies of the sheets that it surveyed. Returns their digests."""
    digests = {}
    for path, digest in collection.digests("review").items():
        (copy := copies / path).parent.mkdir(parents=True, exist_ok=True)
        try:
            digests[path] = file_digest(shutil.copyfile(collection.folder / path, copy))
        except FileNotFoundError:
            if edits.id_of(path):  # it has been undone
                continue
        if digests.get(path) != digest:
            raise SourceChangedError(f"{path} changed during the run. The next run reads it again.")
    return digests


def _build(copies: Path, collection: Collection, out: Path) -> None:
    material, proposals = collection.results["material"], collection.tables("proposals", "answers").get("proposals")
    sheets = [path for path in collection.having("review") if (copies / path).exists()]
    inputs = copies, sheets, material, proposals and proposals.parent, collection.live_tables
    run_in_subprocess_if_large(partial(resolve, collection.name, *inputs, out), "Applying its reviews", material)
