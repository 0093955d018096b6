"""What ingestion remembers of a release of format 1, which has only its published tables."""

from collections.abc import Iterator
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import OSA

from prereq.core import lake
from prereq.core.ids import new_id
from prereq.core.lake import Row
from prereq.text.names import fold
from prereq.text.shingles import sketch


def write_format_1(collection: str, earlier: Path, out: Path) -> None:
    """Its ids were those of its names."""
    lake.write(out, "identities", collection, [*_concepts(collection, earlier), *_resources(collection, earlier)])
    lake.write(out, "bindings", collection, _bindings(collection, earlier))


def _identity(collection: str, level: str, name: str) -> Row:
    return {"level": level, "id": new_id(collection, level, name), "name": name, "names": [name], "is_present": True}


def _concepts(collection: str, earlier: Path) -> Iterator[Row]:
    rows = lake.read(earlier, "concepts")
    names = [fold(row["concept"]) for row in rows]
    for row, name in zip(rows, names, strict=True):
        # A review could bring in a concept then, which stays unless it was a slip of the pen.
        is_meant = row["origin"] == "labels" and not _is_typo(name, names)
        described = {"description": row["description"], "aliases": row["aliases"]}
        yield (
            _identity(collection, "concept", row["concept"])
            | described
            | {"origin": "reviews" if is_meant else row["origin"]}
        )


def _is_typo(name: str, names: list[str]) -> bool:
    return len(name) > 4 and len(process.extract(name, names, scorer=OSA.distance, score_cutoff=1, limit=2)) > 1


def _resources(collection: str, earlier: Path) -> Iterator[Row]:
    for row in lake.read(earlier, "resources"):
        identity = _identity(collection, "resource", row["resource"]) | {"origin": row["kind"]}
        yield identity | {key: row.get(key) for key in ("title", "series", "chapter")} | sketch(row["text"])


def _bindings(collection: str, earlier: Path) -> Iterator[Row]:
    """Names were stored as the lists spelt them, which is how review sheets had them."""
    given = lake.read_table(earlier, "labels", ["level", "prerequisite", "dependent", "origin", "is_reviewed"])
    labels = [
        row | {"file": ""}
        for row in given.to_pylist()
        if row["level"] == "resource" and row["origin"] == "given" and not row["is_reviewed"]
    ]
    for row in lake.read(earlier, "reviews") + labels:
        level, first, second = row["level"], row["prerequisite"], row["dependent"]
        yield {"file": row["file"], "kind": "edge", "level": level, "first": first, "second": second} | {
            "first_id": new_id(collection, level, first),
            "second_id": new_id(collection, level, second),
            "answer": None,
            "arrival": 0,
        }
