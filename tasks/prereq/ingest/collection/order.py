"""Gives resources their stage and their place in one reading order."""

import math
from collections import defaultdict
from pathlib import Path, PurePosixPath

from prereq.core.lake import Row
from prereq.ingest.collection import stages
from prereq.ingest.collection.layout import natural_order
from prereq.sheets import values
from prereq.sheets.problems import problem
from prereq.sheets.sheet import open_sheet
from prereq.text.names import NameIndex


def put_in_order(resources: list[Row], folder: Path, books_sheet: str | None, problems: list[Row]) -> None:
    """A resource's own `grade` outranks its book's row, which outranks the names of its file and folders."""
    books = _read_books(resources, folder, books_sheet, problems) if books_sheet else {}
    ordered = []
    for row in resources:
        book = books.get(row["file"], {})
        row.update({key: book[key] for key in ("subject", "grade") if book.get(key) and not row.get(key)})
        if book.get("title") and row["kind"] == "section":
            row["book_title"] = " ".join(book["title"].split())
        row["stage"] = stages.of_grade(row.get("grade") or "")
        if row["stage"] is None and row["file"]:
            row["stage"] = stages.of_file(row["file"])
            if row["stage"] is not None and not row.get("grade"):
                row["grade"] = str(row["stage"] or "K")
        if row.get("position") is not None:
            first = (math.inf if value is None else value for value in (row["stage"], book.get("position")))
            ordered.append(((*first, natural_order(row["series"]), row["position"]), row))
    for number, (_, row) in enumerate(sorted(ordered, key=lambda pair: pair[0]), 1):
        row["reading_order"] = number


def _read_books(resources: list[Row], folder: Path, sheet: str, problems: list[Row]) -> dict[str, Row]:
    """Each file's row. A row that names fewer files outranks one that names their folder."""
    files = _files_by_name([row["file"] for row in resources if row["file"]])
    index = NameIndex(files)
    found = []
    rows = open_sheet(folder / sheet, sheet, ["book"], ["grade", "position", "subject", "title"]).rows
    outline = values.is_outline([cells.get("position", "") for _, cells in rows])
    for number, cells in rows:
        with values.at(sheet, number):
            position = values.position(cells.get("position", ""), outline)
            grade = _grade(cells.get("grade", ""))
        if name := index.find(cells["book"].replace("\\", "/").strip("/")):
            found.append((files[name], {**cells, "grade": grade, "position": position}))
        else:
            hint = "".join(f' The nearest is "{near}".' for near in index.nearest(cells["book"]))
            problems.append(problem("unknown_book", f'No book is called "{cells["book"]}".{hint}', sheet, number))
    rows_of_files = [(file, row) for named, row in sorted(found, key=lambda pair: -len(pair[0])) for file in named]
    titles = {file: row["title"] for file, row in rows_of_files if row.get("title")}
    return {file: row | {"title": titles.get(file)} for file, row in rows_of_files}


def _grade(cell: str) -> str:
    if values.answer(cell) in values.UNSURE:
        return ""
    grade = stages.tidy(values.grade_typed_as(cell) or cell)
    if stages.of_grade(grade) is None:
        raise ValueError(f'"{cell[:80]}" is not a grade. Write K, 1 to 12, or 13 to 16 for a degree.')
    return grade


def _files_by_name(files: list[str]) -> dict[str, set[str]]:
    """A file answers to any run of the parts of its path, with or without the suffix."""
    named = defaultdict(set)
    for file in dict.fromkeys(files):
        path = PurePosixPath(file)
        for parts in (path.parts, path.with_suffix("").parts):
            for end in range(1, len(parts) + 1):
                for start in range(end):
                    named["/".join(parts[start:end])].add(file)
    return named
