"""Every change that teachers have made, and what the last run changed by itself."""

import datetime
from collections import defaultdict

from msgspec import Struct

from prereq.corrections import edits
from prereq.corrections.rule import unheeded
from prereq.corrections.statements import Statement
from prereq.serve.editor.effects import describe_dispute
from prereq.serve.guide.edited import Edited
from prereq.serve.guide.graph import Graph
from prereq.serve.guide.release import Release

_CHANGES = """
    select dependent_id, prerequisite_id, prerequisite, change from edge_changes
    where collection = $1 and level = 'concept' and origin = 'predicted'
        and exists (from previous_edges where collection = $1)
    order by dependent, prerequisite
"""
_DENIED = "select prerequisite_id, dependent_id from labels where collection = $1 and origin = 'given' and label = 0"


class SavedCorrection(Struct):
    """A correction, with the names that its items had when it was made."""

    action: str
    item: str
    to: str
    item_id: str
    start: str
    page: str


class SavedEdit(Struct):
    """An edit, or a whole sheet in `reviews/`, which has no `id` to undo it by.

    `notes` says which of its rows are disputed or not in effect. `reviewer` and `file` need the token for editing.
    """

    id: str | None
    corrections: list[SavedCorrection]
    date: datetime.date | None
    is_published: bool
    notes: list[str]
    reviewer: str | None
    file: str | None


class ChangedList(Struct):
    """The predicted edges that a concept has gained and lost since the release before."""

    id: str
    title: str
    gained: list[str]
    lost: list[str]


def history(edited: Edited, with_names: bool) -> list[SavedEdit]:
    """Oldest first."""
    with edited.lock:
        outcome = edited.outcome(edited.statements(edited.saved()))
        unreadable = dict(edited.unreadable)
    corrected = outcome.corrected
    notes: dict[str, dict[str, None]] = defaultdict(dict)
    for problem in corrected.problems + unheeded(corrected, outcome.decision):
        notes[problem["file"]][problem["detail"]] = None
    for dispute in corrected.settled.disputes:
        for voice in dispute.voices:
            notes[voice.statement.file][describe_dispute(outcome.graph, dispute, with_names)] = None
    sheets: dict[str, list[Statement]] = defaultdict(list)
    for row in corrected.history:
        sheets[row.file].append(row)
    entries = [
        SavedEdit(
            id=edits.id_of(file),
            corrections=[
                SavedCorrection(row.action, row.first, row.second, row.first_id, row.start or "", row.page or "")
                for row in rows
            ],
            date=rows[-1].date,
            is_published=rows[0].arrival < edited.arrival,
            notes=list(notes[file]),
            reviewer=", ".join(dict.fromkeys(row.reviewer for row in rows if row.reviewer and with_names)) or None,
            file=file if with_names else None,
        )
        for file, rows in sheets.items()
    ]
    return entries + [SavedEdit(id, [], None, False, [reason], None, None) for id, reason in unreadable.items()]


def changed_lists(release: Release, graph: Graph) -> list[ChangedList]:
    """What the models changed in the last run, in the lists that no teacher has approved."""
    denied = set(release.rows(_DENIED, graph.collection))
    lists: dict[str, ChangedList] = {}
    for after, before, name, change in release.rows(_CHANGES, graph.collection):
        item = graph.items.get(after)
        is_open = item and item.status != "approved" and (before, after) not in denied
        # An edge is also lost to a chain that implies it, or to an assumption, while the list stays as it was.
        if item and is_open and (change == "gained") == (before in graph.lists[after]):
            changed = lists.setdefault(after, ChangedList(after, item.title, [], []))
            (changed.gained if change == "gained" else changed.lost).append(name)
    return list(lists.values())
