"""The step that trains each changed collection, or tops up its scores."""

import ctypes
import logging
import signal
import subprocess
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from prereq import lake
from prereq.cache import cached
from prereq.errors import UserError
from prereq.home import Home
from prereq.pipeline.collection import Collection
from prereq.pipeline.run import Run
from prereq.releases import manifest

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
    cached(one.trained, partial(_write_tables, one))


def _write_tables(one: Collection, out: Path) -> None:
    from prereq.training import step, top_up  # slow to import

    run, inputs = one.run, (one.ingested, one.derived, one.run.settings)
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
