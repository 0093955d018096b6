"""One decision about a model: whether its replies keep the form, stay within the material and follow its order."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from prereq.asking.course import Course
from prereq.asking.graph import ModelGraph, in_text
from prereq.asking.intake import name_key
from prereq.asking.store import CHAT, Reply, Store

Counts = dict[str, tuple[int, int]]  # for each check, how many cases passed it, and of how many


class Check(NamedTuple):
    least: float  # the share that must pass. A strong model is well above it, and guessing well below
    what: str


CHECKS = {
    "form": Check(0.7, "lines are in the form that was asked for"),
    "material": Check(0.7, "names are in the material"),
    "order": Check(0.67, "prerequisites are taught before what needs them"),
    "cycles": Check(0.95, "prerequisites close no cycle"),
    "kept": Check(0.4, "of the surest proposals are kept"),
    "lists": Check(0.3, "lists are neither empty nor just the line above"),
}
_SURE = 0.7  # a proposal's confidence
_SHORTEST_CHAIN = 40  # concepts. A shorter course may really be one chain


class Answers:
    """What counts for a course: the pasted replies and those of `model`, unless they are set aside."""

    def __init__(self, course: Course, store: Store, model: str | None) -> None:
        replies = [reply for reply in store.replies(course) if reply.model in (CHAT, model)]
        own = [reply for reply in replies if reply.model == model]
        self.set_aside = fault([reply.checks or count(course, reply) for reply in own])
        self.graph = ModelGraph(course, [reply for reply in replies if not (self.set_aside and reply.model == model)])
        self._model, self._has_begun = model, bool(model or replies)

    def warning(self, why_unanswered: str | None) -> str | None:
        course = self.graph.course
        if not (self._has_begun and (left := len(course.units) - len(self.graph.answered))):
            return None
        if self.set_aside:
            return (
                f"The language model {self._model} is set aside, since {self.set_aside}. It is asked no more, and its "
                f"replies are not used. Choose a stronger model, or delete them from answers/ to try it again."
            )
        return f"{left:,} questions to the language model are unanswered. {why_unanswered or ''}".strip()


def fault(counts: Sequence[Counts]) -> str | None:
    """Why these replies are not to be trusted. A few cases prove little, so they get the benefit of the doubt."""
    totals: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    for name, (passed, cases) in (pair for one in counts for pair in one.items()):
        totals[name] = [totals[name][0] + passed, totals[name][1] + cases]
    for name, check in CHECKS.items():
        passed, cases = totals[name]
        if cases and passed / cases + 2 * sqrt(check.least * (1 - check.least) / cases) < check.least:
            return f"only {passed:,} of {cases:,} {check.what}"
    return None


def count(course: Course, reply: Reply) -> Counts:
    """Counted when a reply arrives and kept with it, since the material may change afterwards."""
    graph, entries = ModelGraph(course, [reply]), reply.entries + reply.extras
    concepts = [concept for concept in graph.concepts.values() if concept.needs is not None]
    if course.is_listed:
        material = [bool(graph.find(name)) for entry in entries for name in [entry.name, *(entry.needs or [])]]
    else:
        found = in_text(course, {name for entry in entries for name in [entry.name, *entry.aliases]})
        material = [not found.isdisjoint([entry.name, *entry.aliases]) for entry in entries]

    rows = {term["concept"]: term for term in course.terms} | {one.name: one.as_row() for one in concepts}
    links = [(need, concept.name) for concept in concepts for need in concept.needs or []]
    names = sorted({name for link in links for name in link if name in rows})
    home = dict(zip(names, course.homes([rows[name] for name in names]), strict=True))
    in_order = [course.comes_first(home.get(need), home.get(name)) for need, name in links]
    sure = [term for term in course.terms if term["confidence"] >= _SURE and name_key(term["concept"]) in graph.shown]
    own_lists = [one.needs not in ([], [above.name]) for above, one in pairwise(concepts)]
    cases = {
        "form": [True] * len(entries) + [False] * reply.stray_lines,
        "material": material,
        "order": [is_earlier for is_earlier in in_order if is_earlier is not None],
        "cycles": [True] * len(links) + [False] * graph.cycles,
        "kept": [bool(graph.find(term["concept"])) for term in sure],
        "lists": own_lists if len(concepts) >= _SHORTEST_CHAIN and course.sections else [],
    }
    return {name: (sum(passed), len(passed)) for name, passed in cases.items()}
