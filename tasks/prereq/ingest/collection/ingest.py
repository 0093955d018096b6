"""Turns one collection's sheets, parsed books and transcripts into the lake's tables."""

import logging
from collections.abc import Mapping
from pathlib import Path

from prereq.core import lake
from prereq.core.errors import RejectedError
from prereq.core.files import link
from prereq.core.ids import new_id
from prereq.core.lake import Row
from prereq.core.settings.root import Settings
from prereq.ingest.collection import labels, lists
from prereq.ingest.collection.books import add_sections
from prereq.ingest.collection.layout import find_reviews, find_sheets
from prereq.ingest.collection.order import put_in_order
from prereq.ingest.collection.problems import problem
from prereq.ingest.collection.videos import add_recordings
from prereq.text.names import NameIndex

log = logging.getLogger(__name__)


def read_material(
    name: str,
    folder: Path,
    books: Mapping[str, Path],
    recordings: Mapping[str, Path | None],
    settings: Settings,
    out: Path,
) -> None:
    """Write the tables that no review bears on.

    `books` and `recordings` map a file in `folder` to the folder of its results.
    """
    sheets, alike = find_sheets(folder)
    problems = [problem("unread_file", "It is not read, as another file has the sheet's name.", file) for file in alike]
    concepts = lists.read_concepts(folder, sheets.get("concepts"), problems)
    resources = lists.read_resources(folder, sheets.get("resources"), problems)
    lists_concepts, lists_resources = bool(concepts), bool(resources)
    resources = [row | {"is_listed": True} for row in resources]

    sections = add_sections(resources, books)
    transcripts = add_recordings(resources, recordings, problems)
    put_in_order(resources, folder, sheets.get("books"), problems)
    spare = [row for row in resources if row.get("is_spare")]
    resources = [row for row in resources if not row.get("is_spare")]
    unused = {row["resource"] for row in spare}
    sections = [row | {"resource": None} if row.get("resource") in unused else row for row in sections]

    concept_items = labels.Items("concept", _concept_index(concepts), lists_concepts)
    resource_items = labels.Items("resource", _resource_index(resources), lists_resources)
    given = []
    for items in (concept_items, resource_items):
        if file := sheets.get(f"{items.level}_labels"):
            given += labels.read_pairs(folder, file, items, problems)
    tables = _items(concepts, resources, concept_items, resource_items)
    tables |= {"given_labels": given, "sheet_problems": problems, "sections": sections, "transcripts": transcripts}
    tables["spare_resources"] = spare
    for table, rows in tables.items():
        lake.write(out, table, name, rows)


def ingest(name: str, folder: Path, material: Path, proposals: Path | None, earlier: Path | None, out: Path) -> None:
    """Write every table of `lake.INGESTED`. `earlier` holds the collection's tables in the live release."""
    concepts, resources, problems = (lake.read(material, t) for t in ("concepts", "resources", "sheet_problems"))
    lists_concepts = any(row["origin"] == "listed" for row in concepts)
    concept_items = labels.Items("concept", _concept_index(concepts), lists_concepts)
    resource_items = labels.Items("resource", _resource_index(resources), any(row["is_listed"] for row in resources))
    for row in lake.read(proposals, "proposals") if proposals else []:
        if row["is_proposed"] and not concept_items.index.matches(row["concept"]):
            concept_items.index.add(row["concept"])
            concepts.append(row | {"origin": "proposed", "aliases": row["aliases"] or []})
    sheets, _ = find_sheets(folder)
    containment, reviews = [], []
    if file := sheets.get("resource_concepts"):
        containment = labels.read_containment(folder, file, concept_items, resource_items, problems)
    for file in find_reviews(folder):
        reviews += labels.read_reviews(folder, file, concept_items, resource_items, problems)

    reviews = [row | {"sequence": number} for number, row in enumerate(reviews)]
    tables = _items(concepts, resources, concept_items, resource_items)
    tables |= {"given_containment": containment, "reviews": reviews, "sheet_problems": problems, "redirects": []}
    tables |= {"corrections": [], "identities": [], "bindings": []}
    for level in ("concept", "resource"):
        tables[f"{level}s"] = [row | {"id": new_id(name, level, row[level])} for row in tables[f"{level}s"]]
    for table, rows in tables.items():
        lake.write(out, table, name, rows)
    for table in lake.INGESTED.keys() - tables.keys():
        link(material / f"{table}.parquet", out / f"{table}.parquet")
    _warn(name, problems)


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


def _items(
    concepts: list[Row], resources: list[Row], concept_items: labels.Items, resource_items: labels.Items
) -> dict[str, list[Row]]:
    return {
        "concepts": concepts + [lists.concept(concept, "labels") for concept in concept_items.added],
        "resources": resources + [{"resource": resource, "kind": "listed"} for resource in resource_items.added],
    }


def _concept_index(concepts: list[Row]) -> NameIndex:
    index = NameIndex(row["concept"] for row in concepts)
    for row in concepts:
        for alias in row["aliases"]:
            index.add_alias(alias, row["concept"])
    return index


def _resource_index(resources: list[Row]) -> NameIndex:
    index = NameIndex(row["resource"] for row in resources)
    for row in resources:
        for alias in filter(None, [row.get("title"), *(row.get("also_called") or [])]):
            index.add_alias(alias, row["resource"])
    return index


def _warn(name: str, problems: list[Row]) -> None:
    for row in problems[:5]:
        place = f": row {row['row_number']}" if row["row_number"] else ""
        log.warning("%s: %s%s: %s", name, row["file"], place, row["detail"])
    if len(problems) > 5:
        log.warning("%s: %d more problems are in the table label_problems.", name, len(problems) - 5)
