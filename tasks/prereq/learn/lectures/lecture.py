"""A video's words on its clock."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from prereq.core import lake
from prereq.core.courses import course_and_part

Seconds = NDArray[np.float64]


@dataclass(frozen=True)
class Lecture:
    resource: str
    title: str
    course: str
    is_ordered: bool
    chapters: list[lake.Row]  # the `start` and `title` of its chapter marks
    text: str  # its segments, joined by spaces
    preamble: int  # characters of description before those, in the resource's text
    offsets: NDArray[np.int64]  # of each segment in `text`
    starts: Seconds
    end: float

    def seconds(self, offsets: NDArray[np.integer]) -> Seconds:
        """When the segment that holds each character starts."""
        return self.starts[self.offsets.searchsorted(offsets, side="right") - 1]


def read_lectures(tables: Path) -> Iterator[Lecture]:
    """In reading order."""
    segments = lake.read_table(tables, "transcripts", ["resource", "start", "end", "text"])
    segments = segments.append_column("row", pa.array(np.arange(len(segments))))
    spans = segments.group_by("resource").aggregate([("row", "min"), ("row", "count")]).to_pylist()
    spoken = {row["resource"]: segments.slice(row["row_min"], row["row_count"]) for row in spans}
    listed = lake.read_table(tables, "resources", ["resource", "title", "series", "reading_order", "chapters", "text"])
    resources = listed.set_column(5, "size", pc.utf8_length(listed["text"])).to_pylist()
    for row in sorted(resources, key=lambda row: (row["reading_order"] or 0, row["resource"])):
        if (own := spoken.get(row["resource"])) is not None:
            lengths = pc.utf8_length(own["text"]).to_numpy().astype(np.int64) + 1
            yield Lecture(
                resource=row["resource"],
                title=row["title"] or row["resource"],
                course=course_and_part(row["series"] or "")[0],
                is_ordered=row["reading_order"] is not None,
                chapters=row["chapters"] or [],
                text=" ".join(own["text"].to_pylist()),
                preamble=max(0, (row["size"] or 0) + 1 - int(lengths.sum())),
                offsets=lengths.cumsum() - lengths,
                starts=np.maximum.accumulate(own["start"].to_numpy()),
                end=max(pc.max(own["end"]).as_py(), pc.max(own["start"]).as_py()),
            )
