"""Deletes old releases and unused cache. The caller holds `switch.lock`."""

import os
import shutil
import time
from pathlib import Path

from prereq.core import manifest
from prereq.core.files import PARTIAL, scratch
from prereq.core.home import Home
from prereq.core.settings.root import ReleaseSettings

_DAY = 86_400


def prune(home: Home, settings: ReleaseSettings) -> None:
    if live := manifest.live(home):
        _prune_releases(home, live, settings.keep)
        _prune_cache(home, settings.cache_days)
        for folder in home.old_warehouse_copies():
            # A copy that is still there may hold an analyst's writes.
            if _days_unused(folder) > settings.cache_days and not (folder / home.warehouse.name).exists():
                shutil.rmtree(folder, ignore_errors=True)
    for parent in ["", "releases/", "cache/", "cache/*/", "cache/dumps/*/", f"{home.warehouse_copies.name}/*/"]:
        for folder in home.root.glob(f"{parent}{PARTIAL}*"):
            if _days_unused(folder) > 2:
                shutil.rmtree(folder, ignore_errors=True)


def _prune_releases(home: Home, live: manifest.Manifest, keep: int) -> None:
    for release in manifest.release_folders(home)[:-keep]:
        if release.name not in (live.id, live.previous):
            _remove(release)


def _prune_cache(home: Home, days: float) -> None:
    """Age also spares what a run in progress has made but not yet published."""
    for release in manifest.release_folders(home):
        contents = manifest.read(release)
        needed = [partition.folder(home) for partition in contents.partitions]
        if release == home.live_release():
            needed += [
                home.cache / folder
                for build in contents.collections.values()
                for folder in [*build.cache, *build.results.values()]
            ]
        for folder in filter(Path.exists, needed):
            os.utime(folder)
    for folder in home.cache.glob("*/*"):
        if _days_unused(folder) > days:
            _remove(folder)


def _days_unused(path: Path) -> float:
    try:
        return (time.time() - path.stat().st_mtime) / _DAY
    except FileNotFoundError:  # another run's draft, just finished
        return 0


def _remove(path: Path) -> None:
    """Moved aside first, since a half-deleted folder would pass for a finished one."""
    with scratch(path.parent) as bin_:
        path.rename(bin_ / path.name)
