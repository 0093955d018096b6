"""The timed text that captions and both engines end in."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from prereq import lake

_SCHEMA = pa.schema({"start": pa.float64(), "end": pa.float64(), "text": pa.string(), "origin": pa.string()})


class Segment(NamedTuple):
    start: float
    end: float
    text: str


def write(segments: Iterable[Segment], origin: str, out: Path) -> None:
    rows = [
        {"start": round(start, 3), "end": round(end, 3), "text": text, "origin": origin}
        for start, end, text in segments
    ]
    pq.write_table(pa.Table.from_pylist(rows, _SCHEMA), out / "segments.parquet", compression="zstd")


def read(folder: Path) -> list[Segment]:
    return [Segment(row["start"], row["end"], row["text"]) for row in lake.read(folder, "segments")]
