"""Writes a corrected collection as rows of the lake's tables, with today's names."""

from prereq.core.lake import Row
from prereq.corrections.links import Link
from prereq.corrections.pins import Place, pinned_place
from prereq.corrections.rule import Corrected, Corrector
from prereq.corrections.statements import LESSON_ACTIONS, PAIR_ACTIONS, Statement
from prereq.sheets.problems import problem
from prereq.text.names import fold


def tables(corrector: Corrector, corrected: Corrected) -> dict[str, list[Row]]:
    live, settled, references = corrected.items, corrected.settled, corrector.references
    sequence = {statement: place for place, statement in enumerate(corrected.history)}
    problems = list(corrected.problems)
    return {
        "concepts": [
            item.row | {"id": item.id, "concept": item.name, "aliases": corrected.aliases(item)}
            for item in references.concepts
            if item.id in live
        ],
        "resources": [
            item.row | {"id": item.id, "resource": item.name} for item in references.resources if item.id in live
        ],
        "redirects": list(corrector.redirects(corrected)),
        "given_labels": [_label(corrected, link) for link in corrected.labels if link.statement.kind == "edge"],
        "given_containment": _lessons(corrected, problems),
        "reviews": _verdicts(corrected, sequence),
        "corrections": [_typed(row) | _signed(row, place) for row, place in sequence.items() if row.is_correction],
        "settled_labels": [
            corrected.named(pair) | {"label": int(answer.is_yes), "is_reviewed": answer.source != "label"}
            for pair, answer in settled.answers.items()
        ],
        "approvals": [
            {"concept": concept.name, "needs": [item.name for item in needs]}
            for concept, *needs in (link.items for link in settled.approvals.values())
            if concept.level == "concept"
        ],
        "sheet_problems": problems,
    }


def _label(corrected: Corrected, link: Link) -> Row:
    pair = corrected.named((link.ids[0], link.ids[1]))
    return pair | {"label": PAIR_ACTIONS[link.statement.action]} | _place(link.statement)


def _verdicts(corrected: Corrected, sequence: dict[Statement, int]) -> list[Row]:
    """Each reviewer's name is as it was first spelt."""
    spellings: dict[str, str | None] = {}
    return [
        _label(corrected, link)
        | _signed(row, sequence[row])
        | {"reviewer": spellings.setdefault(fold(row.reviewer or ""), row.reviewer)}
        for link in corrected.links
        if (row := link.statement).kind == "edge"
    ]


def _lessons(corrected: Corrected, problems: list[Row]) -> list[Row]:
    """A pair's latest pin or unpin outranks the sheet."""
    given, pins = (
        [link for link in links if link.statement.kind == "lesson"] for links in (corrected.labels, corrected.links)
    )
    latest = {link.ids: link for link in pins}
    kept = [link for link in given if link.ids not in latest] + [link for link in pins if latest[link.ids] is link]
    return [
        {"concept": concept.name, "resource": resource.name, "label": LESSON_ACTIONS[row.action]}
        | {"is_pinned": row.is_correction and row.action == "pin"}
        | _place(row)
        | _within(row, resource.row, problems)._asdict()
        for row, (concept, resource), *_ in kept
    ]


def _within(row: Statement, resource: Row, problems: list[Row]) -> Place:
    try:
        return pinned_place(row, resource) if row.action == "pin" else Place()
    except ValueError as error:
        detail = f"{error} The resource is still a lesson."
        problems.append(problem("bad_place", detail, row.file, row.row_number, level="concept"))
        return Place()


def _typed(row: Statement) -> Row:
    cells = {"action": row.action, "level": row.level, "item": row.first, "to": row.second}
    cells |= {"start": row.start, "end": row.end, "page": row.page}
    return {column: cell or None for column, cell in cells.items()}


def _signed(row: Statement, sequence: int) -> Row:
    return {"reviewer": row.reviewer, "reviewed_on": row.date, "note": row.note, "sequence": sequence} | _place(row)


def _place(row: Statement) -> Row:
    return {"file": row.file, "row_number": row.row_number}
