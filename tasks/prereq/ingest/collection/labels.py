"""Reads label sheets, with the names as they were typed."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from prereq.core.errors import RejectedError
from prereq.core.lake import Row
from prereq.corrections.statements import PLACE, Statement
from prereq.ingest.collection import lists
from prereq.sheets import scope, values
from prereq.sheets.problems import problem
from prereq.sheets.sheet import Sheet, open_sheet
from prereq.text.names import fold

PAIR = ("prerequisite", "dependent")


def read_pairs(folder: Path, file: str | None, level: str, problems: list[Row]) -> list[Row]:
    return [row | {"level": level} for row in _labelled(folder, file, PAIR, problems)]


def read_containment(folder: Path, file: str | None, problems: list[Row]) -> list[Row]:
    rows = _labelled(folder, file, ("resource", "concept"), problems, PLACE)
    return [{f"typed_{key}" if key in PLACE else key: cell for key, cell in row.items()} for row in rows]


def named_concepts(labels: list[Row]) -> list[Row]:
    """The list that the labels make, each name as it is first spelt."""
    spellings: dict[str, str] = {}
    for name in dict.fromkeys(row[end] for row in labels for end in PAIR if row[end]):
        spellings.setdefault(fold(name), name)
    return [lists.concept(name, "labels") for name in spellings.values()]


def statements(pairs: list[Row], containment: list[Row], problems: list[Row]) -> list[Statement]:
    """The rows that say yes or no. The others are reported."""
    found = []
    for rows, ends, actions in [
        (pairs, PAIR, ("deny", "confirm")),
        (containment, ("concept", "resource"), ("unpin", "pin")),
    ]:
        for row in rows:
            file, number = row["file"], row["row_number"]
            if row["label"] is None:
                pair = {key: row.get(key) for key in ("level", *PAIR)}
                problems.append(problem("blank_label", "The row says neither yes nor no.", file, number, **pair))
            else:
                said = Statement(actions[row["label"]], row[ends[0]], row[ends[1]], file, number, row.get("level", ""))
                start, end, page = (row.get(f"typed_{column}") or "" for column in PLACE)
                found.append(replace(said, start=start, end=end, page=page) if start or end or page else said)
    return found


def _labelled(
    folder: Path, file: str | None, columns: tuple[str, str], problems: list[Row], more: Sequence[str] = ()
) -> list[Row]:
    if file is None:
        return []
    sheet = open_sheet(folder / file, file, columns, ["label", *more, scope.COLUMN])
    sheet = scope.own_rows(sheet, folder.name, file, problems)
    _check_label_column(sheet, file)
    rows = []
    for number, cells in sheet.rows:
        with values.at(file, number):
            rows.append({**cells, "label": values.label(cells.get("label", "1")), "file": file, "row_number": number})
    return rows


def _check_label_column(sheet: Sheet, file: str) -> None:
    """Refuse the two sheets whose every row would otherwise be misread."""
    if not sheet.rows:
        return
    number, first = sheet.rows[0]
    if "label" in first:
        if not any(cells["label"] for _, cells in sheet.rows):
            raise RejectedError(
                f"{file}: row {number}: every label is blank. Fill them in, or drop the column for all 1."
            )
        return
    for title, cells in sheet.others.items():
        answers = set(map(values.answer, cells))
        if answers & values.NO and answers <= values.YES | values.NO | values.UNSURE:
            raise RejectedError(
                f'{file}: row {number}: "{title}" holds yes and no, but with no "label" column every pair would count '
                'as yes. Rename it to "label", or add that column.'
            )
