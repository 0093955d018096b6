"""The last step of a run: publish what went well, and keep the last good build of the rest."""

import logging
from importlib.metadata import version

from prereq.asking.store import Outcome
from prereq.core import lake, manifest
from prereq.core.cache import fingerprint
from prereq.core.manifest import ASSET, WAITING, Build, Manifest
from prereq.ingest.collection.layout import role, unread_books
from prereq.learn.training.top_up import is_behind
from prereq.publish.releases import switch
from prereq.publish.releases.prune import prune
from prereq.publish.releases.publish import publish
from prereq.steps import report
from prereq.steps.collection import Collection, passed
from prereq.steps.failures import STOPPED
from prereq.steps.gate import HELD_BACK
from prereq.steps.load_dumps import Months, loaded_months
from prereq.steps.read_collection import Outcomes
from prereq.steps.run import Run
from prereq.steps.summary import summarise
from prereq.steps.survey import is_rolled_back, was_published_since
from prereq.steps.train import recipe

_UNREAD = "prereq does not read this file. docs/inputs.md lists the names and places that it does read."

log = logging.getLogger(__name__)


def publish_release(run: Run) -> bool:
    """Whether there is a new release."""
    home, built = run.home, passed(run, "gate")
    with switch.lock(home):
        newest = manifest.newest(home)
        if newest and newest.surveyed_at > run.surveyed_at and newest.id != (run.live and run.live.id):
            log.info("A later run has published release %s meanwhile.", newest.id)
            return False
        if is_rolled_back(run, newest) and (not run.accept or was_published_since(run)):
            log.info("The sources are those of a release that was rolled back, so it stays that way.")
            return False
        # The live release may have changed since the survey, and last good builds come from it.
        run.live = manifest.live(home)
        contents = _contents(run, built)
        is_new = not (newest and run.live and _same(newest, contents) and _same(run.live, contents))
        is_new |= bool(run.accept and run.live and run.live.broken_models)  # a kept history may be dropped
        if is_new:
            for collection in built:
                summarise(collection)
            publish(
                home,
                contents,
                {collection.name: collection.results["marts"] for collection in built},
                run.live.id if run.live else None,
                run.accept,
            )
        contents = manifest.read(home.live_release())
        report.save(run, contents, is_published=is_new)
        prune(home, run.settings.releases)
    for path, reason in contents.warnings.items():
        log.warning("Warning: %s was rejected. %s", path, reason)
    for month in contents.partitions:
        if month.doubt:
            log.warning("Warning: %s: %s", month.path, month.doubt)
    for model, reason in contents.broken_models.items():
        log.warning("Warning: your dbt model %s was not rebuilt. %s", model, reason)
    if contents.problems:
        log.error("%s", contents.describe_problems())
    return is_new


def _contents(run: Run, built: list[Collection]) -> Manifest:
    months = loaded_months(run)
    builds = {collection.name: _new_build(collection, months) for collection in built}
    for name in [*run.collection_files, *(run.live.collections if run.live else [])]:
        if name not in builds and (problem := run.failures.reason(name)):
            builds[name] = _held_up(run, name, problem)
        elif name not in builds and name in run.collection_files:
            builds[name] = run.last_build(name).model_copy(
                update={"problem": None, "waiting": {}, "is_held_back": False, "rolled_back": run.rolled_back.get(name)}
            )
        elif name not in builds and run.last_build(name).inputs and not run.accept:
            builds[name] = _held_up(run, name, STOPPED)  # its folder is gone, and the gate did not get to say so
    return Manifest(
        surveyed_at=run.surveyed_at,
        code_version=f"{version('prereq-platform')}+{fingerprint(run.code, run.pretrained)[:8]}",
        pretrained=_pretrained(run, built),
        inputs=run.inputs,
        settings=run.recorded_settings,
        sources=run.digests,
        rejected=_unread(run) | months.rejected,
        partitions=months.partitions,
        collections=dict(sorted(builds.items())),
        is_incomplete=months.is_incomplete,
    )


def _pretrained(run: Run, built: list[Collection]) -> dict[str, str]:
    """A speech model is fetched only for a recording without captions, so the survey does not know its revision."""
    used = (
        {section: revision for section, revision in run.live.pretrained.items() if section == "speech"}
        if run.live
        else {}
    )
    for collection in built:
        used |= Outcomes.read(collection.results["material"]).pretrained
    return used | run.pretrained


def _unread(run: Run) -> dict[str, str]:
    advice = {
        files[path].path: reason or ASSET
        for files in run.collection_files.values()
        for path, reason in unread_books(files).items()
    }
    unread = (source for source in run.sources if source.fault or source.path not in run.read_sources)
    return {source.path: source.fault or advice.get(source.path, _UNREAD) for source in unread}


def _new_build(collection: Collection, months: Months) -> Build:
    outcomes, run = Outcomes.read(collection.results["material"]), collection.run
    problems = lake.read(collection.results["ingested"], "sheet_problems", ["kind", "file", "detail"])
    rejected = outcomes.rejected | {row["file"]: row["detail"] for row in problems if row["kind"] == "unread_file"}
    folders = {
        result: str(folder.relative_to(run.home.cache))
        for result, folder in collection.results.items()
        if not result.startswith(("gate", "answers"))
    }
    asked = Outcome.read(collection.results["answers"])
    left_over = [
        outcomes.is_incomplete,
        months.is_incomplete,
        asked.warning and run.settings.language_model.url,
        is_behind(collection.results["trained"]),
    ]
    return Build(
        inputs=run.changed[collection.name],
        recipe=recipe(run),
        material={} if outcomes.is_incomplete else {collection.inputs(but="review"): folders["material"]},
        cache=[*outcomes.other_cache, *folders.values()],
        results=outcomes.results,
        rejected={collection.files[path].path: reason for path, reason in rejected.items()},
        is_incomplete=any(left_over),
        unanswered=asked.warning,
        replies=asked.replies,
    )


def _held_up(run: Run, name: str, problem: str) -> Build:
    """The last good build stays, so the sources that it does not reflect are not loaded."""
    last, live = run.last_build(name), run.live
    waiting = {}
    for path, source in run.collection_files.get(name, {}).items():
        is_new = not live or live.sources.get(source.path) != source.digest or source.path in last.waiting
        if problem.startswith(f"{path}:"):
            waiting[source.path] = problem
        elif is_new and role(path):
            waiting[source.path] = WAITING
    return last.model_copy(
        update={"problem": problem, "waiting": waiting, "is_held_back": problem.startswith(HELD_BACK)}
    )


def _same(published: Manifest, planned: Manifest) -> bool:
    fields = {"inputs", "rejected", "partitions", "collections", "is_incomplete"}
    return published.model_dump(include=fields) == planned.model_dump(include=fields)
