"""Opens a release of any format, and earlier answers. Nothing outside this package knows that there have been others.

A release is never changed. One of an earlier format is read through a converted copy in the cache.
"""

import json
from pathlib import Path

from prereq.core.home import FORMAT


def current(release: Path) -> Path:
    """A folder with the release's `warehouse.duckdb` and `collections/`, in today's format."""
    if json.loads((release / "manifest.json").read_bytes())["format"] == FORMAT:
        return release
    from prereq.schema.migration.release import converted  # slow to import, and seldom needed

    return converted(release)


def current_tables(release: Path, collection: str) -> Path:
    return current(release) / "collections" / collection
