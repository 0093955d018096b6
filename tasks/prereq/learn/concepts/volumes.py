"""Groups a collection's texts into volumes: a book, a course, or a book's worth of loose resources.

Evidence is weighed within a volume, so time and memory grow linearly, and a book's habits of style count for it alone.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from prereq.core import lake
from prereq.core.lake import Row
from prereq.text.mentions import batches

_LARGEST = 3_000_000  # characters: about 1,200 pages
_SMALLEST = 20_000


@dataclass(frozen=True)
class Passage:
    """A section, a transcript or a listed resource."""

    title: str
    text: str
    kind: str = "teaching"  # as in `sections`
    resource: str | None = None
    series: str = ""
    position: float | None = None  # in the series, where it has an order
    emphasis: Sequence[Row] = ()
    page_starts: Sequence[Row] = ()

    def page_at(self, offset: int) -> Row | None:
        return next((page for page in reversed(self.page_starts) if page["offset"] <= offset), None)

    @property
    def size(self) -> int:
        return len(self.title) + len(self.text)


Volume = list[Passage]


def read_volumes(folder: Path) -> list[Volume]:
    """From `resources` and `sections`. Sections that are no resource, such as a glossary, stay with their book."""
    resources, sections = lake.read(folder, "resources"), lake.read(folder, "sections")
    resources.sort(key=_reading_order)
    section_of = {row["resource"]: row for row in sections}
    series: dict[str, Volume] = defaultdict(list)
    for row in resources:
        name, book, section = row["resource"], row["series"] or "", section_of.get(row["resource"], {})
        layout = section.get("emphasis") or (), section.get("page_starts") or ()
        text = row["text"] or ""
        series[book].append(Passage(row["title"] or name, text, "teaching", name, book, row["position"], *layout))
    # A book's index can be a file of its own, in the folder of its chapters.
    book_in = {place: row["series"] or "" for row in resources if row["file"] for place in _places(row["file"])}
    for row in sections:
        is_bare_heading = row["kind"] == "teaching" and not (row["text"] or "").strip()
        if is_bare_heading or row["kind"] in ("summary", "glossary", "index"):
            book = next((book_in[place] for place in _places(row["file"]) if place in book_in), "")
            passage = Passage(row["title"] or "", row["text"] or "", row["kind"], emphasis=row["emphasis"] or ())
            series[book].append(passage)
    return _of_even_size(list(series.values()))


def _places(file: str) -> tuple[str, str]:
    return file, file.rpartition("/")[0]


def _reading_order(row: Row) -> tuple[float, str, float, str]:
    return row["reading_order"] or 0, row["series"] or "", row["position"] or 0, row["resource"]


def _of_even_size(series: list[Volume]) -> list[Volume]:
    """Short series are pooled, as there is too little in each to count, and long ones are cut."""
    volumes, pool = [], []
    for passages in series:
        if sum(passage.size for passage in passages) < _SMALLEST:
            pool += passages
        else:
            volumes.append(passages)
    return [whole[part] for whole in [*volumes, pool] for part in batches([p.size for p in whole], _LARGEST)]
