"""Takes collections through a stage, whose result is cached under a fingerprint. Each collection fails alone."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from prereq.core import lake, sandbox
from prereq.core.cache import cached, fingerprint, rejection
from prereq.core.errors import RejectedError
from prereq.core.files import link_files, scratch
from prereq.steps.collection import Collection

# What a result depends on, apart from the collection's name and the code.
Key = Callable[[Collection], object]
Drafts = list[tuple[Collection, Path]]

_LARGE = 2_000  # items. Below this, memory is no risk, and a new process would add a third to the time


def advance(
    collections: list[Collection], stage: str, key: Key, build: Callable[[Collection, Path], object]
) -> list[Collection]:
    """The collections that got through. `build` writes into an empty folder, and is called only if there is none."""
    for one in collections:
        if stage not in one.results:
            with one.run.failures.attempt(one.name):
                folder = cached(_folder(one, stage, key), partial(build, one))
                if reason := rejection(folder):
                    raise RejectedError(reason)
                one.record(stage, folder)
    return [one for one in collections if stage in one.results]


def advance_together(
    collections: list[Collection], stage: str, key: Key, build: Callable[[Drafts], Mapping[str, str] | None]
) -> list[Collection]:
    """For dbt and the checks, which are slow to start. `build` may return the reasons for rejecting some, by name."""
    if all(stage in one.results for one in collections):
        return collections
    run, rejected = collections[0].run, dict[str, str]()

    def keep(one: Collection, out: Path) -> None:
        if one.name in rejected:
            raise RejectedError(rejected[one.name])
        link_files(work / fingerprint(one.name), out)

    with scratch(run.home.cache) as work:
        stale = [one for one in collections if stage not in one.results and not _folder(one, stage, key).exists()]
        parties = [[(one, work / fingerprint(one.name)) for one in stale]] if stale else []
        while parties:
            party = parties.pop(0)
            with run.failures.attempt(*(one.name for one, _ in party)):
                for _, draft in party:
                    draft.mkdir(exist_ok=True)
                rejected |= build(party) or {}
            # A party that fails is halved, until the collection at fault stands alone.
            if len(party) > 1 and run.failures.reason(party[0][0].name):
                parties += [party[: len(party) // 2], party[len(party) // 2 :]]
        return advance([one for one in collections if not run.failures.reason(one.name)], stage, key, keep)


def apart_if_large(work: Callable[[], None], subject: str, items: Path) -> None:
    """In a process of its own, work gives all its memory back, and running out of it stops no other collection."""
    if sum(len(lake.read_table(items, table, ["collection"])) for table in ("concepts", "resources")) < _LARGE:
        work()
    else:
        sandbox.call(work, subject, sandbox.Limits(memory=None))


def _folder(one: Collection, stage: str, key: Key) -> Path:
    step = stage.partition(".")[0]
    return one.run.home.step(step, fingerprint(stage, one.name, key(one), one.run.code[step]))
