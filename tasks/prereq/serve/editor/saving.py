"""Checks an edit by applying it, and then saves it as a new sheet. Each is checked against all before it."""

from dataclasses import replace
from datetime import date

from prereq.corrections import edits
from prereq.corrections.chains import shortest_chain
from prereq.corrections.needs import given_only
from prereq.corrections.rule import unheeded
from prereq.corrections.statements import ITEM_ACTIONS, Statement
from prereq.serve.editor.effects import Effects, effects
from prereq.serve.editor.requests import ConflictError, Edit, as_statement
from prereq.serve.guide.edited import Edited, Outcome
from prereq.serve.guide.names import NotFoundError


def preview(edited: Edited, edit: Edit) -> Effects:
    with edited.lock:
        return _tried(edited, edit, edits.new_id())[1]


def save(edited: Edited, edit: Edit) -> tuple[str, Effects]:
    """Returns the new edit's id too."""
    if not edited.folder.is_dir():
        raise ConflictError(f"The folder of {edited.folder.name} is missing from sources/, so nothing can be saved.")
    with edited.lock:
        rows, outcome = _tried(edited, edit, id := edits.new_id())
        try:
            edited.save(id, rows)
        except OSError as error:
            raise ConflictError(f"Nothing was saved: {edits.EDITS} cannot be written ({error.strerror}).") from error
    return id, outcome


def preview_undo(edited: Edited, id: str, target: str | None) -> Effects:
    with edited.lock:
        if id not in (saved := edited.saved()):
            raise NotFoundError("That change is already undone.")
        before = edited.outcome(edited.statements(saved))
        del saved[id]
        return effects(before, edited.outcome(edited.statements(saved)), [], target)


def undo(edited: Edited, id: str, target: str | None) -> Effects:
    with edited.lock:
        outcome = preview_undo(edited, id, target)
        try:
            (edited.folder / edits.file_of(id)).unlink()
        except OSError as error:
            raise ConflictError(f"{edits.file_of(id)} cannot be deleted ({error.strerror}).") from error
        edited.refresh()
    return outcome


def _tried(edited: Edited, edit: Edit, id: str) -> tuple[list[Statement], Effects]:
    before = so_far = edited.outcome(edited.statements(edited.saved()))
    # The local date, as on teachers' own sheets, since the later of two verdicts counts.
    blank = Statement("", "", "", edits.file_of(id), 0, is_review=True, is_correction=True, arrival=edited.arrival)
    blank = replace(blank, reviewer=" ".join(edit.reviewer.split()) or None, date=date.today())
    rows: list[Statement] = []
    for number, change in enumerate(edit.corrections, 2):
        # Each change sees the names that those before it have made, so that one edit can add a concept and link it.
        if rows and rows[-1].action in ITEM_ACTIONS:
            so_far = edited.outcome(before.statements + rows)
        row = as_statement(change, replace(blank, row_number=number), so_far)
        if change.action == "add":
            (added,) = edited.outcome([*before.statements, *rows, row]).corrector.references.found[row]
            assert added
            row = replace(row, first_id=added.id)
        rows.append(row)
    after = edited.outcome(before.statements + rows)
    _refuse_contradictions(before, after, rows)
    return rows, effects(before, after, rows, edit.target)


def _refuse_contradictions(before: Outcome, after: Outcome, rows: list[Statement]) -> None:
    verdicts = [row for row in rows if row.kind == "edge"]
    if verdicts:
        # What this edit withdraws is not in its way.
        confirmed = given_only(before.graph.lists)
        for row in rows:
            if row.action == "approve":
                confirmed[row.first_id] = {}
            elif row.action == "deny" and row.second_id in confirmed:
                confirmed[row.second_id].pop(row.first_id, None)
        for row in verdicts:
            ends = (row.second_id, row.first_id) if row.action == "confirm" else (row.first_id, row.second_id)
            if chain := shortest_chain(confirmed, *ends):
                titles = " → ".join(before.graph.items[id].title for id in [ends[0], *(last for _, last in chain)])
                raise ConflictError(
                    f"That contradicts what is confirmed: {titles}. Take one of those links away first."
                )
    known = before.corrected.settled.problems
    for problem in after.corrected.problems + unheeded(after.corrected, after.decision):
        if problem["file"] == rows[0].file:
            raise ConflictError(problem["detail"])
    for problem in after.corrected.settled.problems:
        if problem not in known and any(row.action == "merge" for row in rows):
            raise ConflictError(f"After that merge, an approved list could not stand. {problem['detail']}")
