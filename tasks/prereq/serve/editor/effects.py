"""What an edit does: to a path, to the lists, and to the votes."""

from collections.abc import Sequence

from msgspec import Struct

from prereq.corrections.chains import reach
from prereq.corrections.statements import Statement
from prereq.corrections.votes import Dispute
from prereq.serve.guide.edited import Outcome
from prereq.serve.guide.graph import Graph


class CutLink(Struct, frozen=True):
    """A direct prerequisite that leaves its dependent's list."""

    prerequisite: str
    dependent: str


class Effects(Struct):
    """The steps that are `gone` from the target's path and that have `come` onto it, and every link that is cut.

    `notes` tells of reviewers who disagree, and of what stands.
    """

    gone: list[str]
    come: list[str]
    cuts: list[CutLink]
    notes: list[str]


def effects(before: Outcome, after: Outcome, rows: Sequence[Statement], target: str | None) -> Effects:
    old, new = before.graph, after.graph

    def now(id: str) -> str:
        return id if id in new.items else new.redirects.get(id, id)

    gone, come = [], []
    if target:
        goal = (old if old.names.matches(target) else new).names.find(target).id
        was, steps = _path(old, goal), _path(new, now(goal))
        gone = [old.items[id].title for id in was if now(id) not in steps]
        come = [new.items[id].title for id in steps if id not in set(map(now, was))]
    cuts = [
        CutLink(old.items[first].title, old.items[second].title)
        for second, listed in old.lists.items()
        if listed != (kept := new.lists.get(now(second), {}))
        for first, need in listed.items()
        if now(first) not in kept and now(first) != now(second)
        # A confirmed pair leaves the list when other confirmed pairs come to imply it, which cuts nothing.
        if not (answer := after.corrected.settled.answers.get((first, second)))
        or not answer.is_yes
        or (first, second) in after.decision.dropped
    ]
    own = set(rows)
    disputes = (each for each in after.corrected.settled.disputes if any(v.statement in own for v in each.voices))
    return Effects(gone, come, cuts, [describe_dispute(new, dispute, True) for dispute in disputes])


def describe_dispute(graph: Graph, dispute: Dispute, with_names: bool) -> str:
    def side(is_yes: bool) -> str:
        voices = (voice for voice in dispute.voices if voice.is_yes == is_yes)
        names = (
            "a label sheet" if voice.source == "label" else (with_names and voice.statement.reviewer) or "a reviewer"
            for voice in voices
        )
        return ", ".join(names)

    first, second = (graph.items[id].title for id in dispute.pair)
    stays = {None: "It is a tie, which decides nothing", True: "Yes stands", False: "No stands"}[dispute.verdict]
    return f"Does “{second}” need “{first}”? Yes: {side(True)}. No: {side(False)}. {stays}."


def _path(graph: Graph, target: str) -> dict[str, None]:
    steps = reach(graph.needs, [target]) if target in graph.items else ()
    return dict.fromkeys(sorted(steps, key=graph.position.__getitem__))
