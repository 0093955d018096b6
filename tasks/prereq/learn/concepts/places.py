"""Turns offsets in resources' texts into pages and seconds."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from prereq.core import lake
from prereq.core.lake import Row
from prereq.learn.concepts.volumes import Volume

_COLUMNS = ("page", "printed_page", "start")


class Places:
    def __init__(self, tables: Path, volumes: Iterable[Volume], resources: Mapping[str, int]) -> None:
        segments = defaultdict(list)
        for row in lake.read(tables, "transcripts", ["resource", "start", "text"]):
            segments[row["resource"]].append(row)
        codes, rows = [], []
        for passage in (passage for volume in volumes for passage in volume):
            if passage.resource is not None:
                starts = passage.page_starts or _segment_starts(segments[passage.resource], len(passage.text)) or [{}]
                first = resources[passage.resource] << 32
                codes += [first, *(first + start["offset"] for start in starts[1:])]
                rows += starts
        order = np.argsort(codes, kind="stable")
        schema = pa.schema({column: lake.TABLES["mentions"][column] for column in _COLUMNS})
        self._codes, self._table = np.array(codes)[order], pa.Table.from_pylist(rows, schema).take(order)

    def at(self, resource: NDArray[np.integer], offset: NDArray[np.integer]) -> dict[str, pa.Array]:
        rows = self._codes.searchsorted((resource.astype(np.int64) << 32) + offset, side="right") - 1
        return {"offset": pa.array(offset)} | {column: self._table[column].take(rows) for column in _COLUMNS}


def _segment_starts(segments: list[Row], length: int) -> list[Row]:
    """A video's text is its description and then its segments, joined by spaces. So they are counted from the end."""
    from_end = np.cumsum([len(segment["text"]) + 1 for segment in reversed(segments)])[::-1]
    offsets = (length + 1 - from_end).clip(min=0).tolist()
    return [{"offset": offset, "start": segment["start"]} for offset, segment in zip(offsets, segments, strict=True)]
