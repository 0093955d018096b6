"""The first step of a run: see what is there, and whether there is anything to do."""

import logging
import uuid
from contextlib import suppress
from datetime import UTC, datetime

from filelock import FileLock

from prereq.asking.store import Store
from prereq.core import manifest, run_report
from prereq.core.cache import fingerprint
from prereq.core.code import code_digest
from prereq.core.errors import UserError
from prereq.core.home import Home
from prereq.core.manifest import Manifest
from prereq.core.settings.root import load_settings
from prereq.core.sources import describe, files_under, is_incidental
from prereq.ingest.clickstream import months
from prereq.publish.releases import switch
from prereq.publish.releases.prune import prune
from prereq.publish.warehouse.workspace import own_digest
from prereq.steps import pretrained, report
from prereq.steps.collection import Collection
from prereq.steps.run import Run

log = logging.getLogger(__name__)


def survey(home: Home, accept: bool, dag_run: str | None = None) -> str | None:
    """The id of the new run, or None when the newest release already stands for these sources and settings."""
    started = datetime.now(UTC)
    try:
        home.require_sources()
        settings, newest = load_settings(home), manifest.newest(home)
        with switch.lock(home):
            # Pruning comes first too, since on a full disk a run never gets as far as publishing.
            prune(home, settings.releases)
            switch.repair(home)
        run = _look(home, uuid.uuid4().hex, accept, dag_run)
    except (UserError, OSError) as error:
        with suppress(OSError):
            run_report.save_failure(home, started, str(error), dag_run)
        raise
    if newest and run.live and ((is_rolled_back(run, newest) and not accept) or _is_current(run, newest)):
        log.info("Nothing has changed since release %s, so %s stays live.", newest.id, run.live.id)
        report.save(run, run.live, is_published=False)
        if newest.problems:
            raise UserError(newest.describe_problems())
        return None
    run.save()
    log.info("Source files: %d. Collections: %d.", len(run.sources), len(run.collection_files))
    return run.id


def survey_again(earlier: Run) -> Run:
    """For a task that reads sources, when it is retried or cleared. What was made from older sources is forgotten."""
    with FileLock(earlier.folder / "survey.lock"):  # tasks that are cleared together start together
        return _update(Run.open(earlier.home, earlier.id, earlier.task))


def _update(earlier: Run) -> Run:
    run = _look(earlier.home, earlier.id, earlier.accept, earlier.dag_run)
    run.task = earlier.task
    # What was accepted is the change that was there then, and it is published once.
    run.accept &= run.inputs == earlier.inputs and not was_published_since(earlier)
    run.failures.forget(*(source.path for source in set(earlier.sources) - set(run.sources)))
    for name in run.collection_files:
        before, now = Collection(earlier, name), Collection(run, name)
        if name not in earlier.collection_files or before.inputs(but="review") != now.inputs(but="review"):
            now.record({})
            run.failures.forget(name)
        elif before.inputs() != now.inputs():
            now.forget("ingested")  # the first result that reviews bear on
        elif run.accept != earlier.accept:
            now.forget("gate")
    run.save()
    return run


def was_published_since(run: Run) -> bool:
    newest = manifest.newest(run.home)
    return bool(newest and newest.surveyed_at >= run.surveyed_at)


def is_rolled_back(run: Run, newest: Manifest | None) -> bool:
    """Whether the run would only publish again what an operator has rolled back."""
    return bool(newest and newest.inputs == run.inputs and run.live and run.home.live_release().name != newest.id)


def _look(home: Home, run_id: str, accept: bool, dag_run: str | None) -> Run:
    started, settings = datetime.now(UTC), load_settings(home)
    sources = describe(home, sorted({*files_under(home.sources), *months.dump_files(home)}))
    for source in sources:
        if source.fault and source.path in ("sources", "sources/collections", "sources/clickstream"):
            raise UserError(f"{source.path}: {source.fault}")
    run = Run(
        id=run_id,
        home=home,
        surveyed_at=started,
        dag_run=dag_run,
        accept=accept,
        code=code_digest("steps"),
        own_models=own_digest(home),
        pretrained=pretrained.revisions(settings),
        settings=settings,
        sources=sources,
        live=manifest.live(home),
    )
    newest = manifest.newest(home)
    for collection in (Collection(run, name) for name in run.collection_files):
        inputs, last = collection.inputs(), collection.last_build
        state = fingerprint(inputs, Store(home.answers).digest(collection.name))
        is_stale = state != fingerprint(last.inputs, last.replies)
        if is_stale and state == _rolled_back(collection, newest) and not accept:
            run.rolled_back[collection.name] = state
        elif is_stale or last.is_incomplete or collection.unreadable():
            run.changed[collection.name] = inputs
    return run


def _rolled_back(collection: Collection, newest: Manifest | None) -> str | None:
    """What a build was made from that is not to come back, whatever happens to other collections."""
    live = collection.run.live
    if newest and live and newest.id != live.id and (later := newest.collections.get(collection.name)):
        return later.rolled_back or fingerprint(later.inputs, later.replies)
    return collection.last_build.rolled_back


def _is_current(run: Run, release: Manifest) -> bool:
    """Files that are not read count too, since the release warns of them."""
    listed, present = ({p for p in paths if not is_incidental(p)} for paths in (release.sources, run.digests))
    # The clickstream's files are cache, so a restored home lacks them.
    is_whole = all(partition.folder(run.home).exists() for partition in release.partitions)
    is_same = release.inputs == run.inputs and listed == present and not (run.accept and release.broken_models)
    return is_same and is_whole and not (run.changed or release.problems or release.is_incomplete)
