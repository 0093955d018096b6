"""Settles what label sheets and teachers say: which lists are approved, and which pairs are a yes or a no."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from prereq.core.rows import Row
from prereq.corrections.chains import Pair, reach, shortest_chain
from prereq.corrections.links import Link
from prereq.corrections.references import reported
from prereq.corrections.statements import Statement
from prereq.text.names import fold

_reviewer = lru_cache(1000)(fold)  # "Ann" and "ann" have one vote


class Answer(NamedTuple):
    is_yes: bool
    source: Literal["label", "verdict", "approval"]
    statement: Statement  # the last that gave this answer
    sequence: int = 0  # its place among the teachers' rows


class Dispute(NamedTuple):
    """A pair on which reviewers differ, from each other or from a label sheet."""

    pair: Pair
    voices: list[Answer]
    verdict: bool | None  # None for a tie


@dataclass
class Settled:
    answers: dict[Pair, Answer] = field(default_factory=dict)
    approvals: dict[str, Link] = field(default_factory=dict)  # the latest of each approved item
    assumed: dict[str, Statement] = field(default_factory=dict)
    disputes: list[Dispute] = field(default_factory=list)
    problems: list[Row] = field(default_factory=list)


def settle(labels: Iterable[Link], history: Iterable[Link]) -> Settled:
    """`history` has the teachers' rows, oldest first."""
    ballot = _Ballot()
    for sequence, link in enumerate(history):
        ballot.add(link, sequence)
    settled, verdicts = ballot.settled, ballot.verdicts()
    sheet: dict[Pair, list[Answer]] = defaultdict(list)
    for link in labels:
        if link.statement.kind == "edge" and link.ids[0] != link.ids[1]:
            sheet[link.ids[0], link.ids[1]].append(Answer(_is_yes(link), "label", link.statement))
    for pair, (first, *others) in sheet.items():
        is_reversed = first.is_yes and pair[::-1] in verdicts and verdicts[pair[::-1]].is_yes
        if not is_reversed and all(other.is_yes == first.is_yes for other in others):
            settled.answers[pair] = first
    settled.answers |= verdicts
    settled.disputes = ballot.disputes(sheet, verdicts)
    return settled


class _Ballot:
    """Teachers' verdicts and approvals so far."""

    def __init__(self) -> None:
        self.settled = Settled()
        self._votes: dict[str, dict[str, list[Answer]]] = defaultdict(dict)  # by dependent, since its last approval
        self._approvals: dict[str, Answer] = {}
        self._outcomes: dict[str, dict[str, Answer]] = defaultdict(dict)
        self._needs: dict[str, dict[str, None]] = defaultdict(dict)  # the outcomes that are a yes

    def add(self, link: Link, sequence: int) -> None:
        if link.statement.action == "assume":
            self.settled.assumed[link.ids[0]] = link.statement
        elif link.statement.action == "approve":
            self._approve(link, Answer(True, "approval", link.statement, sequence))
        elif link.statement.kind == "edge" and link.ids[0] != link.ids[1]:
            self._vote(link.ids[0], link.ids[1], Answer(_is_yes(link), "verdict", link.statement, sequence))

    def verdicts(self) -> dict[Pair, Answer]:
        return {(before, after): answer for after, said in self._outcomes.items() for before, answer in said.items()}

    def disputes(self, sheet: dict[Pair, list[Answer]], verdicts: dict[Pair, Answer]) -> list[Dispute]:
        disputes = []
        for after, by_prerequisite in self._votes.items():
            for before, votes in by_prerequisite.items():
                if len(votes) == 1 and (before, after) not in sheet:
                    continue
                voices = _voices(votes) + sheet.get((before, after), [])
                against = [voice.source for voice in voices if not voice.is_yes]
                # A list that leaves an item out does not deny that its other items lead there.
                is_implied = against == ["approval"] and before in reach(self._needs, self._approved(after))
                if 0 < len(against) < len(voices) and not is_implied:
                    verdict = verdicts.get((before, after))
                    disputes.append(Dispute((before, after), voices, verdict and verdict.is_yes))
        return disputes

    def _approved(self, id: str) -> tuple[str, ...]:
        return self.settled.approvals[id].ids[1:]

    def _approve(self, link: Link, answer: Answer) -> None:
        after, *listed = link.ids
        if after in reach(self._needs, listed):
            before = next(item for item in link.items[1:] if shortest_chain(self._needs, after, item.id))
            name = link.items[0].name
            detail = f'It would close a cycle: teachers have said that "{before.name}" needs "{name}", directly or not.'
            self.settled.problems.append(reported(link.statement, before.level, "cycle", detail))
            return
        # An earlier no agrees with a list that leaves its item out, so it goes on keeping that item off the path.
        denied = {before: answer for before, answer in self._outcomes[after].items() if not answer.is_yes}
        self._outcomes[after] = denied | dict.fromkeys(listed, answer)
        self._votes[after], self._needs[after] = {}, dict.fromkeys(listed)
        self.settled.approvals[after], self._approvals[after] = link, answer

    def _vote(self, before: str, after: str, vote: Answer) -> None:
        votes = self._votes[after].setdefault(before, [])
        if not votes and after in self._approvals:
            votes.append(self._approvals[after]._replace(is_yes=before in self._approved(after)))
        votes.append(vote)
        # A tie decides nothing, so an approved list stays as it is.
        outcome = _count(votes) or (votes[0] if votes[0].source == "approval" else None)
        if outcome and outcome.is_yes and votes[0].is_yes and votes[0].source == "approval":
            outcome = votes[0]
        self._outcomes[after].pop(before, None)
        self._needs[after].pop(before, None)
        # To leave an item off a list is not to keep it off the path.
        if outcome and (outcome.is_yes or outcome.source == "verdict"):
            self._outcomes[after][before] = outcome
            if outcome.is_yes:
                self._needs[after][before] = None


def _is_yes(link: Link) -> bool:
    return link.statement.action == "confirm"


def _latest_of_each(votes: list[Answer]) -> dict[str, Answer]:
    return {_reviewer(vote.statement.reviewer or ""): vote for vote in votes}


def _count(votes: list[Answer]) -> Answer | None:
    """Each reviewer has one vote, their latest. The majority wins, and then the later date."""
    if len(votes) == 1:
        return votes[0]
    current = _latest_of_each(votes).values()
    sides = [[vote for vote in current if vote.is_yes == is_yes] for is_yes in (False, True)]
    no, yes = (
        (len(side), max((vote.statement.date or datetime.date.min for vote in side), default=datetime.date.min))
        for side in sides
    )
    return None if yes == no else max(sides[yes > no], key=lambda vote: vote.sequence)


def _voices(votes: list[Answer]) -> list[Answer]:
    """A reviewer who changed their mind disagrees with nobody, unless a missing date leaves the order in doubt."""
    latest = _latest_of_each(votes)
    return [
        vote
        for vote in votes
        if (last := latest[_reviewer(vote.statement.reviewer or "")]) is vote
        or not (vote.statement.date and last.statement.date)
    ]
