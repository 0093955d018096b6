"""Spells labels, verdicts and pins with today's names."""

from collections import defaultdict

from prereq.core.corrections import EDGE_ACTIONS, LESSON_ACTIONS
from prereq.core.lake import Row
from prereq.ingest.collection.items import Item
from prereq.ingest.collection.references import References
from prereq.ingest.collection.statements import Statement
from prereq.text.names import fold

Bound = list[tuple[Statement, Row]]


def verdicts(history: Bound, references: References) -> list[Row]:
    """The rows of `reviews`. A verdict that a merge passed on yields to one about the merged pair itself."""
    found = []
    direct: dict[tuple[Item, Item], set[str]] = defaultdict(set)
    for sequence, (statement, binding) in enumerate(history):
        if statement.kind == "edge" and (pair := _pair(statement, binding, references)):
            found.append((sequence, statement, pair))
            direct[pair].add(statement.action)
    spellings: dict[str, str | None] = {}
    rows = []
    for sequence, statement, (first, second) in found:
        if statement.action not in direct.get((first.survivor, second.survivor), {statement.action}):
            detail = f'After a merge, a verdict on "{first.survivor.name}" and "{second.survivor.name}" outranks it.'
            references.report(statement, first.identity["level"], "not_followed", detail)
            continue
        reviewer = spellings.setdefault(fold(statement.reviewer or ""), statement.reviewer)
        rows.append(signed(statement, sequence) | _edge(statement, first, second) | {"reviewer": reviewer})
    return rows


def labels(bound: Bound, references: References) -> list[Row]:
    """The rows of `given_labels`."""
    pairs = (
        (statement, _pair(statement, binding, references)) for statement, binding in bound if statement.kind == "edge"
    )
    return [_edge(statement, *pair) for statement, pair in pairs if pair]


def lessons(sheet: Bound, history: Bound, references: References) -> list[Row]:
    """The rows of `given_containment`. A pair's latest pin or unpin outranks the sheet."""
    given, pins = (
        [row for each in bound if each[0].kind == "lesson" and (row := _lesson(*each, references))]
        for bound in (sheet, history)
    )
    latest = {(row["resource"], row["concept"]): row for row in pins}
    kept = [row for row in given if (row["resource"], row["concept"]) not in latest]
    return kept + [row for row in pins if latest[row["resource"], row["concept"]] is row]


def signed(statement: Statement, sequence: int) -> Row:
    who = {"reviewer": statement.reviewer, "reviewed_on": statement.date, "note": statement.note}
    return who | _place(statement) | {"sequence": sequence}


def _pair(statement: Statement, binding: Row, references: References) -> tuple[Item, Item] | None:
    """None too where the two have since been merged into one."""
    pair = references.use_both(statement, binding)
    return None if pair and pair[0] is not pair[1] and pair[0].survivor is pair[1].survivor else pair


def _edge(statement: Statement, first: Item, second: Item) -> Row:
    pair = {"level": first.identity["level"], "prerequisite": first.survivor.name, "dependent": second.survivor.name}
    return pair | {"label": EDGE_ACTIONS[statement.action]} | _place(statement)


def _lesson(statement: Statement, binding: Row, references: References) -> Row | None:
    if not (pair := references.use_both(statement, binding)):
        return None
    label = LESSON_ACTIONS[statement.action]
    named = {"concept": pair[0].survivor.name, "resource": pair[1].survivor.name}
    return named | {"label": label, "is_pinned": statement.is_correction and label == 1} | _place(statement)


def _place(statement: Statement) -> Row:
    return {"file": statement.file, "row_number": statement.row_number}
