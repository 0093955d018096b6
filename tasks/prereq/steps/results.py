"""Gives each collection a step's result: a folder that is cached under a fingerprint. Each collection fails alone."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from prereq.core import lake, sandbox
from prereq.core.cache import cached, fingerprint, rejection
from prereq.core.code import module_digest
from prereq.core.errors import RejectedError
from prereq.core.files import link_files, scratch
from prereq.core.progress import tracked
from prereq.steps.collection import Collection

# What a result depends on, apart from the collection's name, the pretrained models and the code. The code is all that
# the key's own module imports, so define the key in the step's module.
Key = Callable[[Collection], object]
Batch = list[tuple[Collection, Path]]  # each with the folder to write its result into

_LARGE = 2_000  # items. Below this, memory is no risk, and a new process would add a third to the time


def advance(
    collections: list[Collection], result: str, key: Key, build: Callable[[Collection, Path], object]
) -> list[Collection]:
    """The collections that got through. `build` writes into an empty folder, and is called only if there is none."""
    for collection in tracked(collections, f"Making the result '{result}' for {len(collections)} collections"):
        earlier = collection.results
        collection.forget(result)  # until it is made, or found, again
        with collection.run.failures.attempt(collection.name):
            folder = cached(_folder(collection, result, key), partial(build, collection))
            if reason := rejection(folder):
                raise RejectedError(reason)
            # Where a task that is run again comes to the same result, those that followed from it still stand.
            collection.record(earlier if earlier.get(result) == folder else collection.results | {result: folder})
    return [collection for collection in collections if result in collection.results]


def advance_together(
    collections: list[Collection], result: str, key: Key, build: Callable[[Batch], Mapping[str, str] | None]
) -> list[Collection]:
    """For dbt and the checks, which are slow to start. `build` may return the reasons for rejecting some, by name."""
    if not collections:
        return []
    run, rejected, failed = collections[0].run, dict[str, str](), set[str]()

    def keep(collection: Collection, out: Path) -> None:
        if collection.name in rejected:
            raise RejectedError(rejected[collection.name])
        link_files(work / fingerprint(collection.name), out)

    with scratch(run.home.cache) as work:
        stale = [collection for collection in collections if not _folder(collection, result, key).exists()]
        for collection in stale:
            collection.forget(result)
        batches = [[(collection, work / fingerprint(collection.name)) for collection in stale]] if stale else []
        while batches:
            batch = batches.pop(0)
            names = [collection.name for collection, _ in batch]
            with run.failures.attempt(*names):
                for _, out in batch:
                    out.mkdir(exist_ok=True)
                rejected |= build(batch) or {}
            # A batch that fails is halved, until the collection at fault stands alone.
            if run.failures.reason(names[0]) and len(batch) > 1:
                batches += [batch[: len(batch) // 2], batch[len(batch) // 2 :]]
            elif run.failures.reason(names[0]):
                failed.add(names[0])
        return advance([collection for collection in collections if collection.name not in failed], result, key, keep)


def run_in_subprocess_if_large(work: Callable[[], None], subject: str, items: Path) -> None:
    """In a process of its own, work gives all its memory back, and running out of it stops no other collection."""
    if sum(len(lake.read_table(items, table, ["collection"])) for table in ("concepts", "resources")) < _LARGE:
        work()
    else:
        sandbox.call(work, subject, sandbox.Limits(memory=None))


def _folder(collection: Collection, result: str, key: Key) -> Path:
    code = module_digest((key.func if isinstance(key, partial) else key).__module__)
    name = fingerprint(result, collection.name, key(collection), code, collection.run.pretrained)
    return collection.run.home.step(result.partition(".")[0], name)
