"""Places videos in the books' table of contents."""

import logging
from pathlib import Path

from prereq.core import lake
from prereq.core.settings.root import Settings
from prereq.text.nearest import nearest
from prereq.text.vectors import embed, gist

log = logging.getLogger(__name__)


def place_videos(name: str, tables: Path, settings: Settings, out: Path) -> None:
    """Write `placements`: a video that the catalogue does not place takes the nearest section's chapter and topic."""
    resources = lake.read(tables, "resources")
    sections = [row for row in resources if row["kind"] == "section"]
    videos = [
        row for row in resources if row["kind"] == "video" and not any(map(row.get, ("chapter", "topic", "subtopic")))
    ]
    placements = []
    if sections and videos:
        log.info("Matching %d videos with %d textbook sections", len(videos), len(sections))
        gists = [gist(row["title"] or row["resource"], row["text"]) for row in videos + sections]
        vectors = embed(gists, settings.embedding)
        found = nearest(vectors[: len(videos)], vectors[len(videos) :])
        placements = [sections[at] | {"resource": video["resource"]} for video, at in zip(videos, found, strict=True)]
    lake.write(out, "placements", name, placements)
