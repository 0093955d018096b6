"""Reads the folder of books that the shipped models are fitted on."""

import hashlib
import logging
from pathlib import Path

from prereq.core.errors import UserError
from prereq.core.settings.root import Settings
from prereq.ingest.collection.ingest import read_material
from prereq.ingest.collection.layout import role
from prereq.ingest.speech.step import pair_captions, read_captions
from prereq.ingest.textbooks.step import parse_to
from prereq.learn.concepts.training import ListedTerm
from prereq.learn.refit.step import Book
from prereq.learn.refit.truth import ReferenceGraph
from prereq.sheets.sheet import read_sheet

_OPINIONS = ("needs_1", "needs_2")

log = logging.getLogger(__name__)


def read_books(books: Path, manifest: Path | None, work: Path) -> list[Book]:
    if manifest:
        graphs = {name: manifest.with_name("graphs") / f"{name}.csv" for name in _checked(books, manifest)}
    else:
        sheets = [*books.glob("*/graph.csv"), *books.glob("*/terms.csv")]
        graphs = {sheet.parent.name: sheet.with_name("graph.csv") for sheet in sheets}
    if not graphs:
        raise UserError(f"No folder in {books} has a terms.csv or a graph.csv.")
    labelled = [Book(name, work / name, read_terms(books / name), read_graph(graphs[name])) for name in sorted(graphs)]
    for book in labelled:
        log.info("Reading %s", book.name)
        book.material.mkdir()
        read_book(books / book.name, book.material)
    return labelled


def read_terms(folder: Path) -> list[ListedTerm]:
    terms, sheet = [], folder / "terms.csv"
    for number, row in read_sheet(sheet, ["term", "places"], ["kind"]) if sheet.exists() else []:
        places, kind = row["places"].replace(",", " ").split(), row.get("kind", "").lower()
        if not all(map(str.isdecimal, places)):
            raise UserError(f"{sheet}: row {number}: places must be whole numbers, such as 12 40.")
        if kind not in ("", "glossary", "index"):
            raise UserError(f"{sheet}: row {number}: kind must be glossary or index.")
        terms.append(ListedTerm(row["term"], frozenset(map(int, places)), kind != "index"))
    return terms


def read_graph(sheet: Path) -> ReferenceGraph:
    rows = list(read_sheet(sheet, ["concept", _OPINIONS[0]], _OPINIONS[1:])) if sheet.exists() else []
    concepts = [[name.strip() for name in row["concept"].split("|")] for _, row in rows]
    place = {names[0]: at for at, names in enumerate(concepts)}
    opinions: dict[str, list[tuple[int, int]]] = {}
    for dependent, (number, row) in enumerate(rows):
        for column in _OPINIONS:
            for name in filter(None, map(str.strip, row.get(column, "").split(";"))):
                if name not in place:
                    raise UserError(f'{sheet}: row {number}: "{name}" is not the first name of any concept.')
                opinions.setdefault(column, []).append((place[name], dependent))
    return ReferenceGraph(concepts, list(opinions.values()))


def read_book(folder: Path, out: Path) -> None:
    """Write the tables that a run would make of it. A PDF may lie in the folder itself."""
    paths = {file.relative_to(folder).as_posix(): file for file in sorted(folder.rglob("*")) if file.is_file()}
    loose = {
        f"textbooks/{path}": file
        for path, file in paths.items()
        if file.parent == folder and file.suffix.lower() == ".pdf"
    }
    documents = loose | {path: file for path, file in paths.items() if role(path) == "book"}
    lectures = pair_captions([], [path for path in paths if role(path) == "captions"])
    if sum(map(bool, [documents or lectures, "resources.csv" in paths])) != 1 or len(loose) > 1:
        raise UserError(
            f"{folder} must hold either one PDF or resources.csv, or else textbooks/ or captions in videos/."
        )
    read = {path: out / f"file-{number}" for number, path in enumerate([*documents, *lectures])}
    for path, result in read.items():
        result.mkdir()
        if path in documents:
            parse_to(documents[path], result, Settings().textbooks)
        else:
            read_captions(folder / path, result, [folder / each for each in lectures[path]], {})
    read_material(
        folder.name, folder, {path: read[path] for path in documents}, {path: read[path] for path in lectures}, out
    )


def _checked(books: Path, manifest: Path) -> set[str]:
    """The books that it lists, once each of their files is known to be the right one."""
    rows = [row for _, row in read_sheet(manifest, ["book", "file", "sha256"], ["origin", "licence"])]
    for row in rows:
        file = books / row["book"] / row["file"]
        if not file.is_file():
            raise UserError(f"{file} is missing. It comes from {row.get('origin')}.")
        if hashlib.sha256(file.read_bytes()).hexdigest() != row["sha256"]:
            raise UserError(f"{file} does not have the checksum that {manifest} gives.")
    return {row["book"] for row in rows}
