"""Joins a model's replies into one graph, and grounds it: a name that is not in the material is thrown away."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from statistics import median_low

from prereq.asking.course import Course, Unit
from prereq.asking.form import Entry
from prereq.asking.intake import name_key
from prereq.asking.store import Reply
from prereq.core.lake import Row
from prereq.text.mentions import unqualified
from prereq.text.scan import Key

_LONGEST_NAME = 80


@dataclass
class Concept:
    name: str
    model: str
    position: int  # of the first unit of the reply that wrote it
    aliases: list[str] = field(default_factory=list)
    needs: list[str] | None = None
    definition: str | None = None
    term: Row | None = None  # the candidate or listed concept that it is, unless the model added it

    def as_row(self) -> Row:
        return {"concept": self.name, "aliases": self.aliases, "description": self.term and self.term["description"]}


class ModelGraph:
    """Where two replies give a concept a list, the earlier part of the course wins, and then the later reply."""

    def __init__(self, course: Course, replies: Sequence[Reply]) -> None:
        self.course = course
        self.concepts: dict[str, Concept] = {}
        self.shown = {name_key(term) for reply in replies for term in reply.shown}
        self.answered: set[str] = set()  # the keys of units
        self.cycles = 0  # prerequisites that were left out because they would close one
        self._by_name: dict[Key, Concept] = {}
        self._by_alias: dict[Key, Concept] = {}
        self._thrown_away: dict[Key, Entry] = {}
        self._unanswered: set[str] = set()  # the terms of the other units
        if replies:
            self.answered = self._answered(replies)
            self._unanswered = {
                term["concept"] for unit in course.units if unit.key not in self.answered for term in unit.terms
            }
            self._join(replies)

    def find(self, name: str) -> str | None:
        """The concept that a name means, even with its aliases or a full stop after it."""
        return next(filter(None, map(self._find, dict.fromkeys([name, name.partition("|")[0].rstrip(". ")]))), None)

    def _find(self, name: str) -> str | None:
        if concept := self._by_name.get(key := name_key(name)) or self._by_alias.get(key):
            return concept.name
        term = self.course.term(name)
        return term["concept"] if term and (self.course.is_listed or self.is_waiting(term)) else None

    def is_waiting(self, term: Row) -> bool:
        """Whether it is a proposal that stands because no reply has dealt with it yet."""
        name = name_key(term["concept"])
        is_judged = name in self.shown or name in self._by_name or name in self._by_alias
        return term["is_proposed"] and term["concept"] in self._unanswered and not is_judged

    def _answered(self, replies: Sequence[Reply]) -> set[str]:
        """A unit whose text or terms have changed a little, as after an upgrade, is not asked about again."""
        covered, chapters = {unit for reply in replies for unit in reply.covered}, defaultdict(list)
        for unit in self.course.units:
            chapters[unit.chapter or unit.key].append(unit)
        answered = set()
        for units in chapters.values():
            is_recut = covered.isdisjoint(unit.key for unit in units) and self._was_shown(units)
            answered |= {unit.key for unit in units if unit.key in covered or is_recut or self._was_shown([unit])}
        return answered

    def _was_shown(self, units: Iterable[Unit]) -> bool:
        """Whether most of their terms were, by confidence."""
        terms = [term for unit in units for term in unit.terms]
        return sum(term["confidence"] * (1 if name_key(term["concept"]) in self.shown else -1) for term in terms) > 0

    def _join(self, replies: Sequence[Reply]) -> None:
        course, lists = self.course, list[tuple[Concept, Entry]]()
        found = in_text(
            course, {name for one in replies for entry in one.entries for name in [entry.name, *entry.aliases]}
        )
        for start, reply in sorted(zip(self._starts(replies), replies, strict=True), key=itemgetter(0)):
            for entry in reply.entries:
                concept = self._listed(entry, reply) if course.is_listed else self._grounded(entry, found, reply, start)
                if not concept:
                    self._thrown_away.setdefault(name_key(entry.name), entry)
                elif concept.needs is None and entry.needs is not None:
                    concept.needs = []
                    lists.append((concept, entry))
        extras = ((self.find(entry.name), entry) for reply in replies for entry in reply.extras)
        for concept, entry in lists + [(self.concepts[name], entry) for name, entry in extras if name in self.concepts]:
            self._link(concept, entry.needs or [])

    def _starts(self, replies: Sequence[Reply]) -> list[int]:
        """The first unit that each deals with, found by its key or else by its terms."""
        if self.course.is_listed:
            return [0] * len(replies)
        units = self.course.units
        by_key = {unit.key: number for number, unit in enumerate(units)}
        by_term = {term["concept"]: number for number, unit in enumerate(units) for term in unit.terms}
        return [
            min(by_key[unit] for unit in reply.covered if unit in by_key)
            if not by_key.keys().isdisjoint(reply.covered)
            else median_low([by_term[entry.name] for entry in reply.entries if entry.name in by_term] or [len(units)])
            for reply in replies
        ]

    def _listed(self, entry: Entry, reply: Reply) -> Concept | None:
        if not (term := self.course.term(entry.name)):
            return None
        return self.concepts.setdefault(term["concept"], Concept(term["concept"], reply.model, 0, term=term))

    def _grounded(self, entry: Entry, found: set[str], reply: Reply, position: int) -> Concept | None:
        """If only an alias is in the text, that becomes the name."""
        written = [entry.name, *entry.aliases]
        if not (names := [self._spelt(name) for name in written if name in found]):
            return None
        if not (concept := self._by_name.get(name_key(names[0]))):
            term = next(filter(None, map(self.course.term, names)), None)
            name = names[0] if term and term["concept"] == names[0] else _capitalised(names[0])
            concept = self.concepts[name] = self._by_name[name_key(name)] = Concept(
                name, reply.model, position, term=term
            )
        concept.aliases += [name for name in names[1:] if name_key(name) != name_key(concept.name)]
        concept.definition = concept.definition or entry.definition
        for name in written:  # other lines may use even a name that is not published
            self._by_alias.setdefault(name_key(name), concept)
        return concept

    def _spelt(self, name: str) -> str:
        """A candidate as the material spells it."""
        term = self.course.term(name)
        spellings = [term["concept"], *term["aliases"]] if term else []
        return next((one for one in spellings if name_key(one) == name_key(name)), name)

    def _link(self, concept: Concept, written: list[str]) -> None:
        """Through a name that was thrown away, a concept inherits what that one needed."""
        needs, waiting, seen = concept.needs, written[::-1], set()
        while waiting and needs is not None:
            if (name := waiting.pop()) in seen:
                continue
            seen.add(name)
            if found := self.find(name):
                if self._leads_to(found, concept.name):
                    self.cycles += found != concept.name
                elif found not in needs:
                    needs.append(found)
            elif entry := self._thrown_away.get(name_key(name)):
                waiting += entry.needs or []
            else:
                waiting += [part.strip() for part in name.split(",")]

    def _leads_to(self, start: str, end: str) -> bool:
        waiting, seen = [start], {start}
        while waiting and end not in seen:
            concept = self.concepts.get(waiting.pop())
            new = set(concept.needs or []) - seen if concept else set()
            waiting += new
            seen |= new
        return end in seen


def in_text(course: Course, names: set[str]) -> set[str]:
    """Those that the material has. Both halves of "Cell (biology)" must be there, though not together."""
    halves = {name: {base := unqualified(name), name[len(base) :].strip(" _()") or base} for name in names}
    found = course.named(sorted({half for both in halves.values() for half in both if any(map(str.isalnum, half))}))
    return {
        name for name, both in halves.items() if course.term(name) or (both <= found and len(name) <= _LONGEST_NAME)
    }


def _capitalised(name: str) -> str:
    return name if any(map(str.isupper, name)) else name[0].upper() + name[1:]
