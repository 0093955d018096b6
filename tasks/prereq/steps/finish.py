"""The last step of a run: publish what went well, keep the last good build of the rest, and say which is which."""

import logging
from pathlib import Path

from prereq.core import lake, manifest
from prereq.core.manifest import WAITING, Build, Manifest
from prereq.ingest.collection.layout import role
from prereq.publish.releases import gate, switch
from prereq.publish.releases.prune import prune
from prereq.publish.releases.publish import publish
from prereq.steps.collection import STAGES, Collection
from prereq.steps.report import report
from prereq.steps.run import Run
from prereq.steps.versions import CODE

_UNREAD = "prereq does not read this file. docs/inputs.md lists the names and places that it does read."

log = logging.getLogger(__name__)


def publish_release(run: Run) -> None:
    home = run.home
    with switch.lock(home):
        newest = manifest.newest(home)
        if newest and newest.surveyed_at > run.surveyed_at and newest.id != (run.live and run.live.id):
            log.info("A later run has published release %s meanwhile.", newest.id)
            contents = newest
        else:
            # The live release may have changed since the survey, and last good builds come from it.
            run.live = manifest.live(home)
            contents, built = _gather(run)
            if not (newest and _same(newest, contents)):
                publish(home, contents, built, run.live.id if run.live else None)
                prune(home, run.settings.releases)
    home.last_run.touch()
    for path, reason in contents.warnings.items():
        log.warning("Warning: %s was rejected. %s", path, reason)
    contents.raise_problems()


def _gather(run: Run) -> tuple[Manifest, dict[str, Path]]:
    builds, built = {}, {}
    for collection in (Collection(run, name) for name in run.collection_files):
        with run.isolated(collection.name):
            builds[collection.name] = _build(collection)
            if builds[collection.name].inputs != collection.last_build.inputs:
                built[collection.name] = collection.marts
                report(collection)
        if collection.name not in builds:
            builds[collection.name] = _held_up(collection, str(run.failure(collection.name)))

    partitions, rejected = run.clickstream
    read = {source.path for source in run.dumps} | {
        source.path for files in run.collection_files.values() for path, source in files.items() if role(path)
    }
    contents = Manifest(
        surveyed_at=run.surveyed_at,
        code_version=f"{CODE}+{run.code[:8]}",
        inputs=run.as_built(run.inputs),
        settings=run.recorded_settings,
        sources={source.path: source.digest for source in run.sources},
        rejected={
            source.path: source.fault or _UNREAD for source in run.sources if source.fault or source.path not in read
        }
        | rejected,
        partitions=partitions,
        collections=builds,
    )
    return contents, built


def _build(collection: Collection) -> Build:
    last, media, home = collection.last_build, collection.media, collection.run.home
    if last.inputs == collection.inputs and not collection.unreadable():
        return last.model_copy(update={"problem": None, "waiting": {}})
    problem = collection.problem()
    if not problem and last.inputs:
        live = manifest.collection_folder(home.live_release(), collection.name)
        problem = gate.regression(live, collection.marts, collection.run.settings.releases.max_auc_drop)
    if problem:
        return _held_up(collection, problem)
    folders = [*media.folders(), *(getattr(collection, stage) for stage in STAGES)]
    problems = lake.read(collection.ingested, "sheet_problems", ["kind", "file", "detail"])
    rejected = media.rejected() | {row["file"]: row["detail"] for row in problems if row["kind"] == "unread_file"}
    return Build(
        inputs=collection.run.as_built(collection.inputs),
        recipe=collection.recipe,
        cache=[folder.relative_to(home.cache).as_posix() for folder in folders],
        rejected={media.files[path].path: reason for path, reason in rejected.items()},
    )


def _held_up(collection: Collection, problem: str) -> Build:
    """The last good build stays, so the sources that it does not reflect are not loaded."""
    last, live = collection.last_build, collection.run.live
    waiting = {}
    for path, source in collection.media.files.items():
        is_new = not live or live.sources.get(source.path) != source.digest or source.path in last.waiting
        if problem.startswith(f"{path}:"):
            waiting[source.path] = problem
        elif is_new and role(path):
            waiting[source.path] = WAITING
    return last.model_copy(update={"problem": problem, "waiting": waiting})


def _same(published: Manifest, planned: Manifest) -> bool:
    fields = {"inputs", "rejected", "partitions", "collections"}
    return published.model_dump(include=fields) == planned.model_dump(include=fields)
