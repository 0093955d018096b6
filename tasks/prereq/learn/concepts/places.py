"""Turns offsets in resources' texts into pages and seconds."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from prereq.core import lake
from prereq.learn.concepts.lessons import Coverings
from prereq.learn.concepts.volumes import Passage, Volume
from prereq.learn.lectures.coverings import Passages

_PLACE = pa.schema({column: lake.TABLES["mentions"][column] for column in ("page", "printed_page", "start")})
_STARTS = pa.schema({"resource": pa.int64(), "offset": pa.int64(), **{field.name: field.type for field in _PLACE}})


class Places:
    def __init__(self, tables: Path, volumes: Iterable[Volume], resources: Mapping[str, int]) -> None:
        passages = {resources[p.resource]: p for volume in volumes for p in volume if p.resource is not None}
        pages = [
            {"resource": number, **page}
            for number, passage in passages.items()
            for page in [{"offset": 0}, *passage.page_starts]  # a text with no pages or segments has no place
        ]
        starts = [pa.Table.from_pylist(pages, _STARTS), _segment_starts(tables, passages, resources)]
        self._starts = pa.concat_tables(starts, promote_options="default").sort_by(
            [("resource", "ascending"), ("offset", "ascending")]
        )
        self._codes = _codes(self._starts["resource"].to_numpy(), self._starts["offset"].to_numpy())

    def at(self, resource: NDArray[np.integer], offset: NDArray[np.integer]) -> dict[str, pa.Array]:
        rows = self._codes.searchsorted(_codes(resource, offset), side="right") - 1
        return {"offset": pa.array(offset)} | {column: self._starts[column].take(rows) for column in _PLACE.names}

    def of_lessons(
        self, rows: Coverings, passages: Passages, pins: Mapping[tuple[int, int], lake.Row]
    ) -> dict[str, pa.Array]:
        """A teacher's place outranks the passage that was found. A video with neither is a lesson as a whole."""
        pairs = list(zip(rows["resource"].tolist(), rows["concept"].tolist(), strict=True))
        offsets = rows["offset"].copy()
        pinned = {place: pins[pair] for place, pair in enumerate(pairs) if pair in pins}
        for place, pin in pinned.items():
            offsets[place] = self._offset(pairs[place][0], pin)
        found = {column: values.to_pylist() for column, values in self.at(rows["resource"], offsets).items()}
        found["end"] = [None] * len(pairs)
        for place, pair in enumerate(pairs):
            if pair in passages:
                found["start"][place], found["end"][place] = passages[pair]
            for column in ("start", "end", "page", "printed_page") if place in pinned else ():
                found[column][place] = pinned[place][column]
        return {column: pa.array(values, lake.TABLES["coverings"][column]) for column, values in found.items()}

    def _offset(self, resource: int, pin: lake.Row) -> int:
        low, high = self._codes.searchsorted([resource << 32, (resource + 1) << 32])
        column = "page" if pin["page"] else "start"
        reached = self._starts.slice(low, high - low).filter(pc.field(column) <= pin[column])
        return reached["offset"][-1].as_py() if len(reached) else 0


def _segment_starts(tables: Path, passages: Mapping[int, Passage], resources: Mapping[str, int]) -> pa.Table:
    """A video's text is its description and then its segments, joined by spaces. So they are counted from the end."""
    segments = lake.read_table(tables, "transcripts", ["resource", "start", "text"])
    number = pc.index_in(segments["resource"], pa.array(list(resources), pa.string()))
    segments = segments.set_column(0, "resource", number.cast(pa.int64())).filter(number.is_valid()).sort_by("resource")
    resource, length = segments["resource"].to_numpy(), pc.utf8_length(segments["text"]).to_numpy() + 1
    ends = length.cumsum()
    from_end = ends[resource.searchsorted(resource, side="right") - 1] - ends + length
    sizes = np.array([len(passages[number].text) + 1 for number in range(len(resources))])
    offset = (sizes[resource] - from_end).clip(min=0)
    offset[resource.searchsorted(resource)] = 0  # the description goes with the first segment
    return pa.table({"resource": resource, "offset": offset, "start": segments["start"]})


def _codes(resource: NDArray[np.integer], offset: NDArray[np.integer]) -> NDArray[np.int64]:
    return (resource.astype(np.int64) << 32) + offset
