"""Proposes concepts for a collection that names none, and finds every concept's lessons."""

import logging
from pathlib import Path

import pyarrow as pa

from prereq.core import lake
from prereq.core.settings.root import Settings
from prereq.learn.concepts import teaching
from prereq.learn.concepts.propose import propose_concepts
from prereq.learn.training import inputs

log = logging.getLogger(__name__)


def propose(name: str, material: Path, settings: Settings, out: Path) -> None:
    """Write `proposals`, from the tables `sections`, `resources` and `transcripts`."""
    resources = lake.read(material, "resources")
    headed = lake.read(material, "sections") + [row for row in resources if row["kind"] != "section"]
    found = propose_concepts([row["title"] or "" for row in headed], [row["text"] or "" for row in headed])
    rows = [{"concept": concept, "description": text or None, "is_proposed": True} for concept, text in found]
    lake.write(out, "proposals", name, rows)


def find_lessons(name: str, tables: Path, settings: Settings, out: Path) -> None:
    """Write `coverings`, from the tables `concepts`, `resources`, `sections`, `transcripts` and `given_containment`."""
    concepts, resources = inputs._concepts(tables), inputs._resources(tables)
    pins = lake.read_table(tables, "given_containment")
    pins = pins.append_column("origin", pa.repeat("given", len(pins)))
    given, _ = inputs._labels(pins, {"resource": resources, "concept": concepts})
    rows = [
        {"resource": resources.names[r], "concept": concepts.names[c], "mentions": mentions, "teaches": teaches}
        for (r, c), mentions, teaches in zip(*teaching.coverings(concepts, resources, given, settings), strict=True)
    ]
    ranks: dict[str, int] = {}
    for row in sorted(rows, key=lambda row: -row["teaches"]):
        if row["teaches"] >= 0.5:
            row["rank"] = ranks[row["concept"]] = ranks.get(row["concept"], 0) + 1
    lake.write(out, "coverings", name, rows)
