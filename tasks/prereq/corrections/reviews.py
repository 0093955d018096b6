"""Reads a sheet in reviews/. It holds verdicts or corrections, or is a workbook with a tab of each."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from prereq.core.rows import Row
from prereq.corrections import edits
from prereq.corrections.statements import ACTIONS, PLACE, Statement
from prereq.sheets import scope, values
from prereq.sheets.sheet import Cells, open_sheets

_SHARED = ["level", "reviewer", "date", "note", scope.COLUMN]
_VERDICTS = ["prerequisite", "dependent", "verdict"], ["also_needs", "prerequisite_id", "dependent_id", *_SHARED]
_CORRECTIONS = ["action", "item"], ["to", "description", "item_id", "to_id", *PLACE, *_SHARED]
_LEVELS = {"concept": "concept", "resource": "resource", "video": "resource", "section": "resource", "": ""}
_SYNONYMS = {"delete": "drop", "remove": "drop", "restore": "keep", "approved": "approve", "assumed": "assume"}


def read_reviews(collection: str, folder: Path, file: str, problems: list[Row]) -> list[Statement]:
    """Every answered row of a file in `folder`."""
    statements: list[Statement] = []
    sheets = open_sheets(folder / file, file, _VERDICTS, _CORRECTIONS)
    for sheet, read in zip(sheets, (_verdicts, _corrections), strict=True):
        for number, cells in scope.own_rows(sheet, collection, file, problems).rows if sheet else []:
            with values.at(file, number):
                statements += (_signed(each, cells) for each in read(cells, file, number))
    if edits.id_of(file):
        # The names beside the editor's ids may come from a rename that has since been undone.
        return [_with_ids(row) for row in statements]
    return statements


def _with_ids(row: Statement) -> Statement:
    first, second = row.typed_ids
    return replace(row, first_id=first, second_id=second, typed_ids=("", ""))


def _verdicts(cells: Cells, file: str, number: int) -> Iterator[Statement]:
    first, second = cells.get("prerequisite_id", ""), cells.get("dependent_id", "")
    if (label := values.label(cells["verdict"])) is not None:
        action = "confirm" if label else "deny"
        yield Statement(action, cells["prerequisite"], cells["dependent"], file, number, typed_ids=(first, second))
    for name in values.names(cells.get("also_needs", "")):
        yield Statement("confirm", name, cells["dependent"], file, number, typed_ids=("", second))


def _corrections(cells: Cells, file: str, number: int) -> Iterator[Statement]:
    action, to = values.answer(cells["action"]), cells.get("to", "")
    if action in values.UNSURE:
        return
    action = "confirm" if action == "add" and to else _SYNONYMS.get(action, action)
    if action not in ACTIONS:
        raise ValueError(f'"{cells["action"][:80]}" is not an action. Write one of {", ".join(ACTIONS)}.')
    if action in ("drop", "keep", "assume") and to:
        raise ValueError(f'{action} acts on one item, so "to" must be blank. For an edge, write deny or confirm.')
    statement = Statement(action, cells["item"], to, file, number, description=cells.get("description", ""))
    if action == "pin":
        statement = replace(
            statement, start=cells.get("start", ""), end=cells.get("end", ""), page=cells.get("page", "")
        )
    yield replace(statement, typed_ids=(cells.get("item_id", ""), cells.get("to_id", "")), is_correction=True)


def _signed(statement: Statement, cells: Cells) -> Statement:
    typed = cells.get("level", "")
    if (level := _LEVELS.get(values.answer(typed).removesuffix("s"))) is None:
        raise ValueError(f'the level "{typed[:80]}" is neither concept nor resource.')
    reviewer, note, date = cells.get("reviewer") or None, cells.get("note") or None, values.date(cells.get("date", ""))
    return replace(statement, level=level, reviewer=reviewer, note=note, date=date, is_review=True)
