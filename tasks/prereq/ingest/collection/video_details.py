"""Reads what lies beside a video: a downloader's `.info.json`, and a WebVTT track of chapters."""

import json
import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from prereq.core.errors import RejectedError
from prereq.core.lake import Row
from prereq.core.links import web_address
from prereq.ingest.speech import captions, pairing
from prereq.sheets.problems import problem

MAX_BYTES = 64 * 2**20


def read_details(folder: Path, files: Iterable[str], problems: list[Row]) -> dict[str, Row]:
    """The `title`, `url`, `playlist_index` and `chapters` that each lecture has, by `pairing.lecture`."""
    details: dict[str, Row] = {}
    for file in sorted(files):
        try:
            found = _info(folder / file) if file.lower().endswith(".json") else _chapter_track(folder / file)
        except RejectedError as error:
            problems.append(problem("unread_file", str(error), file, level="resource"))
            continue
        name = pairing.lecture(pairing.DETAILS.sub(".mp4", file))
        details[name] = details.get(name, {}) | {key: value for key, value in found.items() if value}
    return details


def _info(file: Path) -> Row:
    if file.stat().st_size > MAX_BYTES:
        raise RejectedError(f"It is larger than {MAX_BYTES >> 20} MiB, the limit for a video's details.")
    try:
        info = json.loads(file.read_bytes(), parse_int=float)
    except (ValueError, RecursionError) as error:
        raise RejectedError(f"It is not JSON, so the video has no link or chapters from it: {error}") from error
    marks = (
        (_field(mark, "start_time", float), _field(mark, "title", str)) for mark in _field(info, "chapters", list) or []
    )
    return {
        "title": _field(info, "title", str),
        # Its `url` is the stream's, which is signed and soon expires.
        "url": web_address(_field(info, "webpage_url", str) or ""),
        "playlist_index": _field(info, "playlist_index", float),
        "chapters": [{"start": start, "title": title or ""} for start, title in marks if start is not None],
    }


def _field(record: object, name: str, kind: type) -> Any:
    """None where it is missing, or is not what downloaders write."""
    value = record.get(name) if isinstance(record, dict) else None
    if isinstance(value, float) and not 0 <= value < math.inf:
        return None
    if isinstance(value, str):  # JSON can hold half of a surrogate pair, and Parquet cannot
        value = value.encode(errors="ignore").decode()
    return value if isinstance(value, kind) else None


def _chapter_track(file: Path) -> Row:
    return {"chapters": [{"start": cue.start, "title": cue.text} for cue in captions.read(file)]}
