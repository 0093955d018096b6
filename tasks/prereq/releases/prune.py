"""Deletes old releases and unused cache. The caller holds `switch.lock`."""

import shutil
import time
from pathlib import Path

from prereq.files import PARTIAL, scratch
from prereq.home import Home
from prereq.releases import manifest
from prereq.settings.root import ReleaseSettings

_DAY = 86_400


def prune(home: Home, settings: ReleaseSettings) -> None:
    live = manifest.read(home.live_release())
    for release in manifest.release_folders(home)[: -settings.keep]:
        if release.name not in (live.id, live.previous):
            _remove(release)

    needed = {home.cache / folder for build in live.collections.values() for folder in build.cache}
    for release in manifest.release_folders(home):
        needed |= {partition.folder(home) for partition in manifest.read(release).partitions}
    # Age spares what a run in progress has made but not yet published.
    for folder in home.cache.glob("*/*"):
        if folder not in needed and _days_unused(folder) > settings.cache_days:
            _remove(folder)
    for parent in ["", "releases/", "cache/", "cache/*/"]:
        for folder in home.root.glob(f"{parent}{PARTIAL}*"):
            if _days_unused(folder) > 2:
                shutil.rmtree(folder, ignore_errors=True)


def _days_unused(path: Path) -> float:
    try:
        return (time.time() - path.stat().st_mtime) / _DAY
    except FileNotFoundError:  # another run's draft, just finished
        return 0


def _remove(path: Path) -> None:
    """Moved aside first, since a half-deleted folder would pass for a finished one."""
    with scratch(path.parent) as bin_:
        path.rename(bin_ / path.name)
