"""Turns one collection's sheets, parsed books and transcripts into the lake's tables."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from prereq.core import lake
from prereq.core.errors import RejectedError
from prereq.core.lake import Row
from prereq.core.links import before_second
from prereq.ingest import language
from prereq.ingest.collection import labels, lists
from prereq.ingest.collection.books import add_sections, tell_files_apart
from prereq.ingest.collection.layout import find_sheets
from prereq.ingest.collection.order import put_in_order
from prereq.ingest.collection.videos import Videos, add_recordings
from prereq.sheets import values
from prereq.sheets.problems import problem
from prereq.text.shingles import sketch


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
    tables["sketches"] = [sketch(row.get("text")) for row in tables["resources"] + tables["spare_resources"]]
    for table, rows in tables.items():
        lake.write(out, table, name, rows)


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
    except RejectedError:  # `read_material` reports it, and the recordings need not wait for the repair
        return [], []


def _not_in_english(resources: list[Row], sheet: str | None) -> list[Row]:
    """One problem for the collection, since the advice is the same for every book."""
    texts: dict[str, list[str]] = defaultdict(list)
    files: dict[str, str] = {}
    for row in resources:
        texts[series := row.get("series") or ""].append(row.get("text") or "")
        files.setdefault(series, row.get("file") or sheet or "")
    foreign = [series for series in texts if not language.is_english(texts[series])]
    if not foreign:
        return []
    others = f" Nor are: {', '.join(name or str(sheet) for name in foreign[1:6])}." if foreign[1:] else ""
    return [problem("not_english", f"It is not in English.{others} {language.ADVICE}", files[foreign[0]])]


def _among(sections: list[Row], resources: set[str]) -> list[Row]:
    """A section that is none of these resources names no resource."""
    return [row if row.get("resource") in resources else row | {"resource": None} for row in sections]
