"""Turns one collection's sheets, parsed books and transcripts into the lake's tables."""

import logging
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from prereq.core import lake
from prereq.core.errors import RejectedError
from prereq.core.lake import Row
from prereq.core.links import before_second
from prereq.corrections.reviews import read_reviews
from prereq.ingest import language
from prereq.ingest.collection import labels, lists
from prereq.ingest.collection.books import add_sections, tell_files_apart
from prereq.ingest.collection.editions import Edition
from prereq.ingest.collection.layout import find_sheets, natural_order
from prereq.ingest.collection.memory import load_previous
from prereq.ingest.collection.order import put_in_order
from prereq.ingest.collection.overlay import Sources, lay_over
from prereq.ingest.collection.videos import Videos, add_recordings
from prereq.sheets import values
from prereq.sheets.problems import problem

log = logging.getLogger(__name__)


def read_material(
    name: str,
    folder: Path,
    books: Mapping[str, Path],
    recordings: Mapping[str, Path | None],
    out: Path,
    detail_files: Sequence[str] = (),
    curriculum_names: Sequence[str] = (),
) -> None:
    """Write the tables that no review bears on. Labels keep their names as typed.

    `books` and `recordings` map a file in `folder` to the folder of its results.
    `detail_files` lie beside recordings.
    """
    sheets, alike = find_sheets(folder)
    problems = [problem("unread_file", "It is not read, as another file has the sheet's name.", file) for file in alike]
    concepts = lists.read_concepts(folder, sheets.get("concepts"), problems)
    resources = [row | {"is_listed": True} for row in lists.read_resources(folder, sheets.get("resources"), problems)]
    sections = add_sections(resources, books, problems)
    transcripts = add_recordings(
        resources, concepts, folder, Videos(recordings, detail_files, curriculum_names), problems
    )
    put_in_order(resources, folder, sheets.get("books"), problems)
    tell_files_apart(resources)
    problems += _not_in_english(resources, sheets.get("resources"))
    for row in resources:
        row["also_called"] = [*(row.get("also_called") or []), *values.names(row.get("aliases", ""))]
        row["url_before_second"] = before_second(row["url"]) if row.get("url") else None
    spare = {row["resource"]: row for row in resources if row.get("is_spare")}
    concept_labels = labels.read_pairs(folder, sheets.get("concept_labels"), "concept", problems)
    tables = {
        "concepts": concepts or labels.named_concepts(concept_labels),
        "resources": [row for row in resources if not row.get("is_spare")],
        "spare_resources": list(spare.values()),
        "sections": _among(sections, {row["resource"] for row in resources} - spare.keys()),
        "transcripts": transcripts,
        "given_labels": concept_labels + labels.read_pairs(folder, sheets.get("resource_labels"), "resource", problems),
        "given_containment": labels.read_containment(folder, sheets.get("resource_concepts"), problems),
        "sheet_problems": problems,
    }
    for table, rows in tables.items():
        lake.write(out, table, name, rows)


def ingest(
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
    sources = Sources(
        collection=name,
        concepts=lake.read(material, "concepts") + [row for row in proposed if row["is_proposed"]],
        near_misses=[row for row in proposed if not row["is_proposed"]],
        edition=Edition(lake.read(material, "resources") + spare),
        statements=[
            *labels.statements(lake.read(material, "given_labels"), lake.read(material, "given_containment"), problems),
            *(row for file in sorted(reviews, key=natural_order) for row in read_reviews(name, folder, file, problems)),
        ],
    )
    tables = lay_over(sources, load_previous(earlier))
    live = {row["resource"] for row in tables["resources"]}
    sections = lake.read(material, "sections")
    for row in spare:
        sections[row["section_number"]]["resource"] = row["resource"]
    tables["sections"] = _among(sections, live)
    tables["transcripts"] = [row for row in lake.read(material, "transcripts") if row["resource"] in live]
    problems += tables["sheet_problems"]
    problems.sort(key=lambda row: (natural_order(row["file"]), row["row_number"] or 0))
    for table, rows in (tables | {"sheet_problems": problems}).items():
        lake.write(out, table, name, rows)
    _warn(name, [row for row in problems if row["kind"] != "dropped_item"])


def terms(folder: Path) -> list[str]:
    """The listed concepts' names and aliases, for speech recognition."""
    concepts, _ = _listed(folder)
    names = (name.replace("_", " ") for row in concepts for name in [row["concept"], *row["aliases"]])
    return list(dict.fromkeys(names))


def texts(folder: Path) -> list[str]:
    """The listed descriptions and resource texts, for the language model."""
    concepts, resources = _listed(folder)
    return list(filter(None, [*(row["description"] for row in concepts), *(row.get("text") for row in resources)]))


def _listed(folder: Path) -> tuple[list[Row], list[Row]]:
    try:
        sheets, _ = find_sheets(folder)
        return (
            lists.read_concepts(folder, sheets.get("concepts"), []),
            lists.read_resources(folder, sheets.get("resources"), []),
        )
    except RejectedError:  # `ingest` reports it, and the recordings need not wait for the repair
        return [], []


def _not_in_english(resources: list[Row], sheet: str | None) -> list[Row]:
    """One problem for the collection, since the advice is the same for every book."""
    texts, files = defaultdict(list), {}
    for row in resources:
        texts[series := row.get("series") or ""].append(row.get("text") or "")
        files.setdefault(series, row.get("file") or sheet)
    foreign = [series for series in texts if not language.is_english(texts[series])]
    if not foreign:
        return []
    others = f" Nor are: {', '.join(name or str(sheet) for name in foreign[1:6])}." if foreign[1:] else ""
    return [problem("not_english", f"It is not in English.{others} {language.ADVICE}", files[foreign[0]])]


def _among(sections: list[Row], resources: set[str]) -> list[Row]:
    return [row if row.get("resource") in resources else row | {"resource": None} for row in sections]


def _warn(name: str, problems: list[Row]) -> None:
    for row in sorted(problems, key=lambda row: row["kind"] != "not_english")[:5]:
        place = f": row {row['row_number']}" if row["row_number"] else ""
        log.warning("%s: %s%s: %s", name, row["file"], place, row["detail"])
    if len(problems) > 5:
        log.warning("%s: %d more problems are in the table label_problems.", name, len(problems) - 5)
