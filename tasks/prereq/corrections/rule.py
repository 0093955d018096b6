"""The one rule by which statements change a collection. A later source overrules an earlier one, and is never padded:

our own models' list, a language model's list, label sheets, and teachers' verdicts and approvals.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from prereq.core.rows import Row
from prereq.corrections import needs
from prereq.corrections.actions import apply_correction
from prereq.corrections.chains import Pair
from prereq.corrections.items import Item, Items
from prereq.corrections.links import Link, follow, without_outranked
from prereq.corrections.needs import Decision, Need, Needs
from prereq.corrections.references import References, reported
from prereq.corrections.statements import ITEM_ACTIONS, Statement, oldest_first
from prereq.corrections.votes import Answer, Settled, settle
from prereq.text.names import fold

LIKELY = 0.65  # a drafted prerequisite with a lower score is doubtful. From here up, four in five are needed
# A language model gives no probability. About this share of a strong one's prerequisites are needed.
_OF_A_LANGUAGE_MODEL = Need(0.9, "language_model", "likely")

Status = Literal["draft", "language_model", "approved"]


class Draft(NamedTuple):
    """What the models would have each item need, by id, whatever has been corrected since they were trained."""

    own: dict[str, dict[str, float]]  # with their scores
    language_model: dict[str, list[str]]


@dataclass
class Corrected:
    """A collection's items after its corrections, and what is said of them."""

    items: dict[str, Item]  # the live ones
    labels: list[Link]
    history: list[Statement]  # every row of reviews/, oldest first
    links: list[Link]  # those of them that could be followed, apart from the corrections of items
    settled: Settled
    problems: list[Row]

    def named(self, pair: Pair) -> Row:
        first, second = self.items[pair[0]], self.items[pair[1]]
        return {"level": first.level, "prerequisite": first.name, "dependent": second.name}

    def aliases(self, concept: Item) -> list[str]:
        """A book may give as an alias the name of another concept, which a teacher has kept apart."""
        taken = self._kept_names if concept.row.get("origin") == "proposed" else {}
        names = (name for name in dict.fromkeys(concept.other_names) if name != concept.name)
        return [name for name in names if not taken or taken.get(fold(name), concept) is concept]

    @cached_property
    def _kept_names(self) -> dict[str, Item]:
        used = {item for link in self.links for item in link.items}
        kept = (item for item in self.items.values() if item.level == "concept" and (item.is_used or item in used))
        return {fold(item.name): item for item in kept}


class Corrector:
    """Made from the items as the sources give them, which it changes, and from the rows that correct items.

    Other rows cost little more than a look-up once they have been seen, so the editor keeps it between edits.
    """

    def __init__(self, concepts: Items, resources: Items, draft: Draft, actions: Sequence[Statement]) -> None:
        self.references, self.actions, self._draft = References(concepts, resources), actions, draft
        self._links: dict[Statement, Link | None] = {}
        self._decided: dict[str, tuple[object, Decision]] = {}
        for statement in actions:
            apply_correction(statement, self.references)

    def correct(self, statements: Sequence[Statement]) -> Corrected:
        history = oldest_first(statement for statement in statements if statement.is_review)
        labels = self._follow(statement for statement in statements if not statement.is_review)
        problems: list[Row] = []
        links = without_outranked(self._follow(row for row in history if row.action not in ITEM_ACTIONS), problems)
        settled = settle(labels, links)
        if noted := self.references.problems:
            problems += (problem for statement in statements if statement in noted for problem in noted[statement])
        # What a row uses stays, even if the books no longer suggest it.
        used = {item for link in [*labels, *links] for item in link.items}
        items = self._unused_items | {item.id: item for item in used if item.id not in self._unused_items}
        return Corrected(items, labels, history, links, settled, problems + settled.problems)

    def decide(self, corrected: Corrected) -> Decision:
        decision, settled = Decision(), corrected.settled
        for level in (self.references.concepts, self.references.resources):
            ids = [id for id in level.by_id if id in corrected.items]
            # Most edits leave one of the levels as it was.
            answers = sorted((entry for entry in settled.answers.items() if entry[0][0] in level.by_id), key=_sequence)
            said = [
                [(pair, answer.is_yes, answer.source) for pair, answer in answers],
                *(level.by_id.keys() & each.keys() for each in (settled.approvals, settled.assumed)),
            ]
            if self._decided.get(level.level, [None])[0] != (ids, said):
                self._decided[level.level] = (ids, said), needs.decide(ids, self._lists, settled)
            decision.add(self._decided[level.level][1])
        return decision

    def redirects(self, corrected: Corrected) -> Iterator[Row]:
        """The rows of `redirects`: the names and ids that now lead to a live item."""
        for item in [*self.references.concepts, *self.references.resources]:
            names, is_merged = item.identity["names"], item.merged_into is not None
            if item.is_remembered and (is_merged or len(names) > 1) and item.survivor.id in corrected.items:
                leads = {"level": item.level, "old_id": item.id if is_merged else None, "id": item.survivor.id}
                yield from (leads | {"old_name": name} for name in names if is_merged or name != item.name)

    def status(self, id: str, settled: Settled) -> Status:
        """Who has written an item's list."""
        return "approved" if id in settled.approvals else "language_model" if id in self._answered else "draft"

    def _follow(self, statements: Iterable[Statement]) -> list[Link]:
        links = []
        for statement in statements:
            if statement not in self._links:
                self._links[statement] = follow(statement, self.references)
            if link := self._links[statement]:
                links.append(link)
        return links

    @cached_property
    def _unused_items(self) -> dict[str, Item]:
        """Those that are live if no row uses them. A concept that only dropped resources name goes with them."""
        resources = self.references.resources
        live = {item.id: item for item in resources if item.is_live}
        dropped = {item.id for item in resources if item.is_dropped and item.is_present}
        return live | {
            item.id: item
            for item in self.references.concepts
            if item.is_live
            and (item.is_used or dropped.isdisjoint(item.mentioned_in) or not live.keys().isdisjoint(item.mentioned_in))
        }

    @cached_property
    def _survivors(self) -> dict[str, str]:
        return {item.id: item.survivor.id for level in ("concept", "resource") for item in self.references.at(level)}

    @cached_property
    def _answered(self) -> set[str]:
        return {self._survivors[id] for id in self._draft.language_model if id in self._survivors}

    @cached_property
    def _lists(self) -> Needs:
        """The draft, with the lists of merged concepts joined. A language model's list stands in place of our own."""
        survivor, lists = self._survivors, defaultdict[str, dict[str, Need]](dict)
        for after, scores in self._draft.own.items():
            if after in survivor and survivor[after] not in self._answered:
                for before, score in scores.items():
                    if before in survivor and survivor[before] != survivor[after]:
                        need = Need(score, "model", "likely" if score >= LIKELY else "doubtful")
                        listed = lists[survivor[after]]
                        listed[survivor[before]] = max(need, listed.get(survivor[before], need))
        for after, named in self._draft.language_model.items():
            others = (survivor[before] for before in named if survivor[before] != survivor[after])
            lists[survivor[after]] |= dict.fromkeys(others, _OF_A_LANGUAGE_MODEL)
        return dict(lists)


def _sequence(entry: tuple[Pair, Answer]) -> int:
    return entry[1].sequence


def item_actions(statements: Iterable[Statement]) -> list[Statement]:
    """What a `Corrector` is made from."""
    history = oldest_first(statement for statement in statements if statement.is_review)
    return [statement for statement in history if statement.action in ITEM_ACTIONS]


def unheeded(corrected: Corrected, decision: Decision) -> list[Row]:
    """Rows of `sheet_problems` for the verdicts that have won their vote, and that the graph cannot follow."""
    items, problems = corrected.items, []
    for pair in [*decision.dropped, *decision.overridden]:
        answer = corrected.settled.answers.get(pair)
        if answer and answer.source != "label":
            first, second = (items[id].name for id in pair)
            kind, detail = (
                ("cycle", f'Given edges already put "{second}" before "{first}".')
                if answer.is_yes
                else ("denied_chain", f'Given edges lead from "{first}" to "{second}", and outrank it.')
            )
            problems.append(reported(answer.statement, items[pair[0]].level, kind, detail))
    return problems
