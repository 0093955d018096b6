"""The timed text that captions and both engines end in.

It is kept as JSON, since a run reads one small file for each recording, and Parquet takes ten times as long to open.
"""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from prereq.core.lake import Row


class Segment(NamedTuple):
    start: float
    end: float
    text: str


def write(segments: Iterable[Segment], origin: str, out: Path) -> None:
    rows = [
        {"start": round(float(start), 3), "end": round(float(end), 3), "text": text, "origin": origin}
        for start, end, text in segments
    ]
    (out / "segments.json").write_text(json.dumps(rows))


def exist(folder: Path) -> bool:
    return (folder / "segments.json").exists()


def read_rows(folder: Path) -> list[Row]:
    return json.loads((folder / "segments.json").read_bytes())


def read(folder: Path) -> list[Segment]:
    return [Segment(row["start"], row["end"], row["text"]) for row in read_rows(folder)]


def write_chapters(chapters: list[Row], out: Path) -> None:
    """The `start` and `title` of the chapter marks inside a recording."""
    if chapters:
        (out / "chapters.json").write_text(json.dumps(chapters))


def read_chapters(folder: Path | None) -> list[Row]:
    return json.loads(file.read_bytes()) if folder and (file := folder / "chapters.json").exists() else []
