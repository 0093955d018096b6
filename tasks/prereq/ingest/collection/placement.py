"""Places videos in the books' table of contents."""

import logging
from pathlib import Path

from prereq.core import lake
from prereq.core.settings.root import Settings
from prereq.text.nearest import nearest
from prereq.text.vectors import gist

log = logging.getLogger(__name__)


def place_videos(name: str, tables: Path, settings: Settings, out: Path) -> None:
    """Write `resources` again. A video that the catalogue does not place takes the nearest section's place."""
    resources = lake.read(tables, "resources")
    sections = [row for row in resources if row["kind"] == "section"]
    videos = [
        row for row in resources if row["kind"] == "video" and not any(map(row.get, ("chapter", "topic", "subtopic")))
    ]
    if sections and videos:
        log.info("Matching %d videos with %d textbook sections", len(videos), len(sections))
        gists = [gist(row["title"] or row["resource"], row["text"]) for row in videos + sections]
        found = nearest(gists[: len(videos)], gists[len(videos) :], settings.embedding)
        for video, place in zip(videos, found, strict=True):
            video.update(chapter=sections[place]["chapter"], topic=sections[place]["topic"])
    lake.write(out, "resources", name, resources)
