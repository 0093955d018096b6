"""From a collection's material, its proposed concepts and its review sheets to the tables that later steps read."""

import logging
from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from prereq.core import lake
from prereq.core.files import link
from prereq.core.heap import gc_paused
from prereq.core.lake import Row
from prereq.corrections.reviews import read_reviews
from prereq.ingest.collection import labels
from prereq.ingest.collection.layout import natural_order
from prereq.resolve.editions import Edition
from prereq.resolve.memory import load_previous
from prereq.resolve.overlay import Sources, lay_over

log = logging.getLogger(__name__)


@gc_paused()
def resolve(
    name: str,
    folder: Path,
    reviews: Sequence[str],
    material: Path,
    proposals: Path | None,
    earlier: Path | None,
    out: Path,
) -> None:
    """Write every table of `lake.INGESTED`. `reviews` lie in `folder`, and `earlier` has the live release's tables."""
    problems = lake.read(material, "sheet_problems")
    proposed = [
        row | {"origin": "proposed", "aliases": row["aliases"] or []}
        for row in (lake.read(proposals, "proposals") if proposals else [])
    ]
    spare = [row | {"is_spare": True} for row in lake.read(material, "spare_resources")]
    sketches = lake.read(material, "sketches", ["shingles", "sketch"])
    sources = Sources(
        collection=name,
        concepts=lake.read(material, "concepts") + [row for row in proposed if row["is_proposed"]],
        near_misses=[row for row in proposed if not row["is_proposed"]],
        edition=Edition(lake.read(material, "resources") + spare, sketches),
        statements=[
            *labels.statements(lake.read(material, "given_labels"), lake.read(material, "given_containment"), problems),
            *(row for file in sorted(reviews, key=natural_order) for row in read_reviews(name, folder, file, problems)),
        ],
    )
    tables = lay_over(sources, load_previous(earlier))
    live = {row["resource"] for row in tables["resources"]}
    _write_sections(name, material, spare, live, out)
    _write_transcripts(name, material, live, out)
    problems += tables["sheet_problems"]
    problems.sort(key=lambda row: (natural_order(row["file"]), row["row_number"] or 0))
    for table, rows in (tables | {"sheet_problems": problems}).items():
        lake.write(out, table, name, rows)
    _warn(name, [row for row in problems if row["kind"] != "dropped_item"])


def _write_sections(name: str, material: Path, spare: list[Row], live: set[str], out: Path) -> None:
    """A section names its resource if that is live. Most corrections change none, and then the file is shared."""
    before = lake.read_table(material, "sections", ["resource"])["resource"].to_pylist()
    of_spare = {row["section_number"]: row["resource"] for row in spare}
    after = [own if (own := of_spare.get(number, was)) in live else None for number, was in enumerate(before)]
    if after == before:
        link(material / "sections.parquet", out / "sections.parquet")
    else:
        sections = lake.read_table(material, "sections", list(lake.TABLES["sections"]))
        lake.write(out, "sections", name, sections.set_column(0, "resource", pa.array(after, pa.string())))


def _write_transcripts(name: str, material: Path, live: set[str], out: Path) -> None:
    is_live = pc.field("resource").isin(pa.array(live, pa.string()))
    if len(lake.read_table(material, "transcripts", ["resource"]).filter(~is_live)):
        transcripts = lake.read_table(material, "transcripts", list(lake.TABLES["transcripts"]))
        lake.write(out, "transcripts", name, transcripts.filter(is_live))
    else:
        link(material / "transcripts.parquet", out / "transcripts.parquet")


def _warn(name: str, problems: list[Row]) -> None:
    for row in sorted(problems, key=lambda row: row["kind"] != "not_english")[:5]:
        place = f": row {row['row_number']}" if row["row_number"] else ""
        log.warning("%s: %s%s: %s", name, row["file"], place, row["detail"])
    if len(problems) > 5:
        log.warning("%s: %d more problems are in the table label_problems.", name, len(problems) - 5)
