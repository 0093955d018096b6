"""The step that trains each changed collection, or tops up its scores."""

import ctypes
import logging
import signal
import subprocess
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from prereq.core import lake, manifest
from prereq.core.cache import cached
from prereq.core.errors import UserError
from prereq.core.files import link, link_files, scratch
from prereq.core.home import Home
from prereq.steps.collection import Collection
from prereq.steps.run import Run

_LARGE = 2_000  # items. Below this, memory is no risk, and a new process would add a third to the time
_SET_PARENT_DEATH_SIGNAL = 1  # from Linux's prctl.h


def train(run: Run, names: Sequence[str]) -> None:
    for one in (Collection(run, name) for name in names):
        with run.isolated(one.name):
            lists = (lake.read_table(one.ingested, table, ["collection"]) for table in ("concepts", "resources"))
            if sum(map(len, lists)) >= _LARGE:
                _train_apart(one)
            else:
                _train(one)


def _train_apart(one: Collection) -> None:
    """In a process of its own, so that running out of memory stops no other collection."""
    status = subprocess.call([sys.executable, "-P", "-m", __name__, one.run.home.root, one.run.id, one.name])
    if status < 0:
        raise UserError(f"Its training was stopped by {signal.Signals(-status).name}. It may have run out of memory.")


def _train(one: Collection) -> None:
    with scratch(one.run.home.cache) as tables:
        link_files(one.ingested, tables)
        for file in one.derived.iterdir():
            if not (tables / file.name).exists():
                link(file, tables / file.name)
        cached(one.trained, partial(_write_tables, one, tables))


def _write_tables(one: Collection, tables: Path, out: Path) -> None:
    from prereq.learn.training import step, top_up  # slow to import

    run, inputs = one.run, (tables, one.run.settings)
    if run.live and one.last_build.recipe == one.recipe:
        earlier = manifest.collection_folder(run.home.releases / run.live.id, one.name)
        if (new := top_up.new_resources(earlier, *inputs)) is not None:
            return top_up.top_up(one.name, earlier, new, *inputs, out)
    return step.train(one.name, *inputs, out)


if __name__ == "__main__":
    ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)  # or the next run would train beside this one
    logging.basicConfig(format="%(message)s")
    logging.getLogger("prereq").setLevel(logging.INFO)
    root, run_id, name = sys.argv[1:]
    collection = Collection(Run.open(Home(Path(root)), run_id), name)
    with collection.run.isolated(name):
        _train(collection)
