"""Lays the settled answers over a draft. That gives each item's direct prerequisites, and the edges of paths."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from prereq.corrections.chains import Closure, Pair, inverted, learning_order, shortest_chain
from prereq.corrections.votes import Answer, Settled

Source = Literal["model", "language_model", "label", "verdict", "approval"]
AUTHORITY: dict[Source, int] = {"model": 0, "language_model": 1, "label": 2, "verdict": 3, "approval": 4}

BOTH_WAYS = "It is given both ways, so it shows no order."
CYCLE = "It would close a cycle of stronger edges."
DENIED = "It would complete a path that a given label denies."
NOT_APPROVED = "The dependent's list is approved without it."


class Need(NamedTuple):
    """An entry of an item's list."""

    score: float
    source: Source
    certainty: Literal["doubtful", "likely", "confirmed"] = "confirmed"

    @property
    def origin(self) -> Literal["given", "predicted"]:
        return "predicted" if self.source in ("model", "language_model") else "given"


Needs = dict[str, dict[str, Need]]  # by dependent, and then by prerequisite


@dataclass
class Decision:
    """It has no cycle."""

    needs: Needs = field(default_factory=dict)
    edges: Needs = field(default_factory=dict)  # without assumed items, and without what a longer chain implies
    depth: dict[str, int] = field(default_factory=dict)  # the length of the longest chain of edges to each item
    dropped: dict[Pair, tuple[Need, str]] = field(default_factory=dict)  # with the reason
    overridden: list[Pair] = field(default_factory=list)  # denied, though given edges lead there

    def add(self, other: "Decision") -> None:
        for name in ("needs", "edges", "depth", "dropped"):
            getattr(self, name).update(getattr(other, name))
        self.overridden += other.overridden


def decide(items: Iterable[str], draft: Needs, settled: Settled) -> Decision:
    """For the items of one level."""
    decision = Decision({id: {} for id in items})
    needs = decision.needs
    answers = {pair: answer for pair, answer in settled.answers.items() if pair[1] in needs}
    for after in needs.keys() & draft.keys() - settled.approvals.keys():
        needs[after] = {before: need for before, need in draft[after].items() if before in needs}
    drafted = {pair for pair in answers if pair[0] in needs[pair[1]]}
    unlisted = _add_answers(decision, answers, settled)
    order = _break_cycles(decision, answers, draft)
    _keep_off_paths(decision, [pair for pair, answer in answers.items() if not answer.is_yes], order)

    # A yes means "directly or not", so one that other yeses already imply is no direct prerequisite.
    given = Closure(without(given_only(needs), settled.assumed), order)
    for (before, after), answer in answers.items():
        if answer.source != "approval" and (before, after) not in drafted and given.has_detour(before, after):
            needs[after].pop(before, None)

    for after, listed in needs.items():
        if len(listed) > 1:  # in one order, so that ties between chains always fall the same way
            needs[after] = dict(sorted(listed.items(), key=lambda entry: (-entry[1].score, entry[0])))
    followed = without(needs, settled.assumed)
    closure = Closure(followed, order)
    for after in order:
        edges = {before: need for before, need in followed[after].items() if not closure.has_detour(before, after)}
        decision.edges[after] = edges
        decision.depth[after] = 1 + max(map(decision.depth.__getitem__, edges), default=-1)
    decision.dropped |= {pair: (Need(1.0, "label"), NOT_APPROVED) for pair in unlisted if not closure.leads(*pair)}
    return decision


def _add_answers(decision: Decision, answers: dict[Pair, Answer], settled: Settled) -> list[Pair]:
    """Returns the labels that an approval keeps off its list."""
    needs, unlisted = decision.needs, []
    for (before, after), answer in answers.items():
        reverse, need = answers.get((after, before)), Need(1.0, answer.source)
        if not answer.is_yes:
            needs[after].pop(before, None)
        elif answer.source == "label" and after in settled.approvals:
            unlisted.append((before, after))
        elif reverse and reverse.is_yes and reverse.source == answer.source:
            needs[after].pop(before, None)
            decision.dropped[before, after] = need, BOTH_WAYS
        else:
            needs[after][before] = need
    return unlisted


def _break_cycles(decision: Decision, answers: dict[Pair, Answer], draft: Needs) -> list[str]:
    """Each cycle loses its weakest link. Returns the items in learning order."""
    needs = decision.needs
    if len(order := learning_order(needs)) == len(needs):
        return order
    left = needs.keys() - set(order)
    dependents = inverted({id: needs[id].keys() & left for id in left})
    left -= set(learning_order({id: dependents.get(id, []) for id in left}))

    def strength(pair: Pair) -> tuple[int, float, Pair]:
        source, drafted = needs[pair[1]][pair[0]].source, draft.get(pair[1], {}).get(pair[0])
        if source in ("verdict", "approval"):  # what a teacher settled first stands
            return AUTHORITY[source], -answers[pair].sequence, pair
        return AUTHORITY[source], drafted.score if drafted else 0, pair

    kept: dict[str, list[str]] = {id: [] for id in left}
    links = [(before, after) for after in left for before in needs[after] if before in left]
    for before, after in sorted(links, key=strength, reverse=True):
        if shortest_chain(kept, after, before):
            decision.dropped[before, after] = needs[after].pop(before), CYCLE
        else:
            kept[after].append(before)
    return learning_order(needs)


def _keep_off_paths(decision: Decision, denied: list[Pair], order: list[str]) -> None:
    """Cuts each drafted chain between a denied pair where that is least likely to lose a needed step."""
    needs = decision.needs
    if not denied:
        return
    closure, given = Closure(needs, order), Closure(given_only(needs), order)
    for pair in sorted(pair for pair in denied if closure.leads(*pair)):
        if given.leads(*pair):
            decision.overridden.append(pair)
            continue
        while chain := shortest_chain(needs, *pair):
            # To cut a link is to lose all the steps before it too.
            costs = {
                (before, after): (AUTHORITY[needs[after][before].source], lost * needs[after][before].score)
                for lost, (before, after) in enumerate(chain, 1)
            }
            before, after = min(costs, key=costs.__getitem__)
            decision.dropped[before, after] = needs[after].pop(before), DENIED


def given_only(needs: Needs) -> Needs:
    return {
        after: {before: need for before, need in listed.items() if need.origin == "given"}
        for after, listed in needs.items()
    }


def without(needs: Needs, assumed: Collection[str]) -> Needs:
    """Without the links to and from assumed items."""
    if not assumed:
        return needs
    return {
        after: {before: need for before, need in listed.items() if before not in assumed and after not in assumed}
        for after, listed in needs.items()
    }
