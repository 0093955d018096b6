"""The user's lists of concepts and of resources."""

import re
from pathlib import Path

from prereq.core.lake import TAXONOMY, Row
from prereq.core.links import web_address
from prereq.ingest.collection import stages
from prereq.sheets import scope, values
from prereq.sheets.problems import problem
from prereq.sheets.sheet import Cells, open_sheet
from prereq.text.names import fold


def read_concepts(folder: Path, file: str | None, problems: list[Row]) -> list[Row]:
    rows = _distinct_rows(folder, file, "concept", ["description", "wikipedia_title", "aliases", "id"], problems)
    return [
        concept(cells["concept"], "listed", cells.get("description"))
        | {
            "id": cells.get("id"),
            "wikipedia_title": cells.get("wikipedia_title"),
            "aliases": values.names(cells.get("aliases", "")),
        }
        for _, cells in rows
    ]


def concept(name: str, origin: str, description: str | None = None) -> Row:
    return {"concept": name, "description": description, "origin": origin, "aliases": []}


def read_resources(folder: Path, file: str | None, problems: list[Row]) -> list[Row]:
    """The listed resources. `listed_file` is the `file` cell as typed, which may name no file that exists."""
    resources = []
    series: dict[str, str] = {}
    columns = ["title", "text", "file", "url", "position", "aliases", *TAXONOMY]
    rows = _distinct_rows(folder, file, "resource", columns, problems)
    outline = values.is_outline([cells.get("position", "") for _, cells in rows])
    for number, cells in rows:
        row: Row = {**cells, "kind": "listed", "file": None, "listed_file": cells.get("file"), "place": (file, number)}
        with values.at(str(file), number):
            row["position"] = values.position(cells.get("position", ""), outline)
        if "url" in cells:
            row["url"] = web_address(cells["url"])
            if not row["url"] and values.answer(cells["url"]) not in values.UNSURE:
                detail = "The url is not used. It must start with https:// or http://, and hold no password."
                problems.append(problem("bad_url", detail, str(file), number, level="resource"))
        if typed := values.grade_typed_as(row.get("grade", "")):
            detail = f'The grade "{row["grade"]}" is a date, as spreadsheets make of {typed}. It is read as {typed}.'
            problems.append(problem("date_as_grade", detail, str(file), number, level="resource"))
            row["grade"] = typed
        if "grade" in row:
            row["grade"] = stages.tidy(row["grade"])
        if row["position"] is not None:
            name = "/".join(["catalogue", *(row[key] for key in ("subject", "grade") if key in row)])
            row["series"] = series.setdefault(fold(name), name)
        resources.append(row)
    return resources


def _distinct_rows(
    folder: Path, file: str | None, level: str, optional: list[str], problems: list[Row]
) -> list[tuple[int, Cells]]:
    """A row for each name, without its blank cells. A repeated row fills in what the first left blank."""
    if file is None:
        return []
    rows: dict[str, tuple[int, Cells]] = {}
    sheet = open_sheet(folder / file, file, [level], [*optional, scope.COLUMN])
    listed = scope.own_rows(sheet, folder.name, file, problems).rows
    if listed and _is_total(listed[-1][1], level):
        problems.append(problem("total_row", f"The row is a total, not a {level}.", file, listed.pop()[0], level=level))
    for number, cells in listed:
        if not cells[level]:
            problems.append(problem("blank_name", f"The row names no {level}.", file, number, level=level))
            continue
        first, kept = rows.setdefault(cells[level], (number, {}))
        if clashes := [column for column, cell in cells.items() if cell and kept.setdefault(column, cell) != cell]:
            detail = f'"{cells[level]}" is also in row {first}, whose {" and ".join(clashes)} is used.'
            problems.append(problem("duplicate_item", detail, file, number, level=level))
    return list(rows.values())


def _is_total(cells: Cells, level: str) -> bool:
    figures = "".join(cell for column, cell in cells.items() if column != level)
    return fold(cells[level]) in ("total", "grand total") and bool(re.fullmatch(r"[\d.,]+", figures))
