"""The first step of a run: see what is there, and whether there is anything to do."""

import logging
import uuid
from datetime import UTC, datetime

from prereq.core import manifest
from prereq.core.errors import UserError
from prereq.core.home import Home
from prereq.core.settings.root import load_settings
from prereq.core.sources import describe, files_under
from prereq.ingest.clickstream import download, months
from prereq.publish.releases import switch
from prereq.publish.releases.prune import prune
from prereq.steps.run import Run
from prereq.steps.versions import code_fingerprint

log = logging.getLogger(__name__)


def survey(home: Home) -> str | None:
    """The id of the run to carry out, or None when the newest release already stands for these sources and settings."""
    home.require_sources()
    settings, newest = load_settings(home), manifest.newest(home)
    with switch.lock(home):
        # Pruning comes first too, since on a full disk a run never gets as far as publishing.
        prune(home, settings.releases)
        switch.repair(home)
    download.fetch_wanted(home, settings.clickstream)

    started = datetime.now(UTC)
    sources = describe(home, sorted({*files_under(home.sources), *months.dump_files(home)}))
    for source in sources:
        if source.fault and source.path in ("sources", "sources/collections", "sources/clickstream"):
            raise UserError(f"{source.path}: {source.fault}")
    run = Run(
        id=uuid.uuid4().hex,
        home=home,
        surveyed_at=started,
        code=code_fingerprint(settings),
        settings=settings,
        sources=sources,
        live=manifest.live(home),
    )
    if newest and run.live and newest.inputs == run.inputs:
        is_rolled_back = run.live.id != newest.id
        if is_rolled_back or (not newest.problems and _is_whole(home, newest)):
            log.info("Nothing has changed since release %s, so %s stays live.", newest.id, run.live.id)
            home.last_run.touch()
            newest.raise_problems()
            return None
    run.save()
    log.info("Source files: %d. Collections: %d.", len(sources), len(run.collection_files))
    return run.id


def _is_whole(home: Home, release: manifest.Manifest) -> bool:
    """The clickstream's files are cache, so a restored home lacks them."""
    return all(partition.folder(home).exists() for partition in release.partitions)
