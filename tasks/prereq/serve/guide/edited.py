"""A published graph with the editor's sheets as they are now. It is what the next release holds, on the same draft."""

import hashlib
import logging
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass, replace
from functools import cached_property
from pathlib import Path

from prereq.core.errors import RejectedError
from prereq.core.heap import gc_paused
from prereq.corrections import edits
from prereq.corrections.needs import Decision
from prereq.corrections.reviews import read_reviews
from prereq.corrections.rule import Corrected, Corrector, item_actions
from prereq.corrections.statements import Statement
from prereq.corrections.stored import Stored
from prereq.serve.guide import redraw
from prereq.serve.guide.graph import Graph

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Outcome:
    """What the rule makes of some statements."""

    statements: list[Statement]
    corrector: Corrector
    corrected: Corrected
    decision: Decision
    graph: Graph


class Edited:
    """Hold `lock` to call anything but `graph`."""

    def __init__(self, published: Graph, tables: Path, folder: Path, published_edits: set[str]) -> None:
        self.published, self.folder, self.published_edits = published, folder, published_edits
        self.lock = threading.RLock()
        self.unreadable: dict[str, str] = {}  # edits that the next run will refuse, with the reasons
        self._tables = tables
        self._sheets: dict[str, tuple[int, list[Statement]]] = {}  # with the time of each file's last change
        self._recent: list[Outcome] = []
        self._shown: tuple[int | None, Graph] | None = None

    @cached_property
    def stored(self) -> Stored:
        return Stored(self.published.collection, self._tables)

    def graph(self) -> Graph:
        """While an edit is being checked and saved, readers get the graph from before it."""
        is_fresh = self._shown and self._shown[0] == _last_change(self.folder / edits.EDITS)
        if not is_fresh and self.lock.acquire(blocking=not self._shown):
            try:
                self.refresh()
            finally:
                self.lock.release()
        assert self._shown
        return self._shown[1]

    def refresh(self) -> None:
        changed, saved = _last_change(self.folder / edits.EDITS), self.saved()
        graph = self.published if saved.keys() == self.published_edits else self.outcome(self.statements(saved)).graph
        # A second change within one tick of the disk's clock would go unseen.
        self._shown = changed if time.time_ns() - changed > 20_000_000 else None, graph

    def saved(self) -> dict[str, int]:
        """Where the folder is away, as beside a copy of `releases/`, no edit counts as undone."""
        try:
            return edits.saved(self.folder)
        except OSError:
            return dict.fromkeys(self.published_edits, 0)

    def statements(self, saved: dict[str, int]) -> list[Statement]:
        """Those of the release that have not been undone, and those of the edits since."""
        undone = self.published_edits - saved.keys()
        kept = [row for row in self.stored.statements if not undone or edits.id_of(row.file) not in undone]
        self.unreadable = {id: reason for id, reason in self.unreadable.items() if id in saved}
        return kept + [row for id in saved if id not in self.published_edits for row in self._sheet(id, saved[id])]

    def outcome(self, statements: list[Statement]) -> Outcome:
        """The last few are kept, since an edit is previewed, checked and shown in turn."""
        known = next((each for each in self._recent if each.statements == statements), None)
        outcome = known or self._apply(statements)
        self._recent = [outcome, *(each for each in self._recent if each is not outcome)][:3]
        return outcome

    @cached_property
    def arrival(self) -> int:
        """That of the rows which the next run will read for the first time."""
        return 1 + max((row.arrival for row in self.stored.statements), default=0)

    def save(self, id: str, statements: Sequence[Statement]) -> None:
        edits.save(self.folder, id, statements)
        changed = (self.folder / edits.file_of(id)).stat().st_mtime_ns
        # What counts is the sheet as a run reads it. If that is as it was checked, so is the outcome.
        if list(map(astuple, self._sheet(id, changed))) == list(map(astuple, statements)):
            self._sheets[id] = changed, list(statements)
        self.refresh()

    def _sheet(self, id: str, changed: int) -> list[Statement]:
        if id not in self._sheets or self._sheets[id][0] != changed:
            rows = []
            self.unreadable.pop(id, None)
            try:
                with suppress(FileNotFoundError):  # undone a moment ago
                    rows = read_reviews(self.published.collection, self.folder, edits.file_of(id), [])
            except (OSError, RejectedError) as error:
                log.warning("Warning: an edit is left out. %s", error)
                self.unreadable[id] = str(error)
            self._sheets[id] = changed, [replace(row, arrival=self.arrival) for row in rows]
        return self._sheets[id][1]

    @gc_paused()
    def _apply(self, statements: list[Statement]) -> Outcome:
        actions = item_actions(statements)
        alike = (each.corrector for each in self._recent if each.corrector.actions == actions)
        corrector = next(alike, None) or self.stored.corrector(actions)
        corrected = corrector.correct(statements)
        decision = corrector.decide(corrected)
        return Outcome(statements, corrector, corrected, decision, self._graph(corrector, corrected, decision))

    def _graph(self, corrector: Corrector, corrected: Corrected, decision: Decision) -> Graph:
        published, arrival = self.published, self.arrival
        files = {row.file for row in corrected.history}
        pending = sorted({id for file in files if (id := edits.id_of(file))} ^ self.published_edits)
        since = [link for link in corrected.links if link.statement.arrival == arrival]
        acted_on = (corrector.references.found.get(row, []) for row in corrector.actions if row.arrival == arrival)
        items = redraw.items(published, corrector, corrected, decision)
        redirects = {
            old: row["id"] for row in corrector.redirects(corrected) for old in (row["old_name"], row["old_id"]) if old
        }
        changes = " ".join(f"{id} {self._sheets.get(id, [0])[0]}" for id in pending)
        return Graph(
            published.collection,
            f"{published.version}+{hashlib.sha256(changes.encode()).hexdigest()[:12]}",
            items,
            redraw.lessons(published, items, redirects, since),
            redirects,
            decision.needs,
            decision.edges,
            published.watch_first,
            pending,
            verdicts={
                pair: answer.is_yes
                for pair, answer in corrected.settled.answers.items()
                if answer.statement.arrival == arrival
            },
            corrected={item.survivor.id for found in acted_on for item in found if item},
        )


def _last_change(folder: Path) -> int:
    try:
        return folder.stat().st_mtime_ns
    except OSError:
        return 0
