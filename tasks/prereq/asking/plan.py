"""Cuts what is still unanswered into parts, and writes the request for each."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from math import ceil, inf
from statistics import fmean
from textwrap import shorten

from prereq.asking import prompts
from prereq.asking.course import Course, Unit
from prereq.asking.form import writable
from prereq.asking.graph import ModelGraph
from prereq.asking.intake import name_key
from prereq.asking.key_phrases import KeyPhrases
from prereq.asking.store import Request
from prereq.core.cache import fingerprint
from prereq.text.mentions import batches
from prereq.text.scan import key

_BYTES_PER_TOKEN = 3.6  # a little under the usual tokenizers' figure for English, so that estimates err high
_LARGEST_PART = 11_000  # tokens, in and out. Chat windows refuse longer messages, and models skimp on longer replies
# Shares of the context. The rest is for the instruction, and for a model that reasons first.
_PART, _OTHER_CONCEPTS, _CONTENTS = 0.35, 0.2, 0.03
_TOKENS_OUT_PER_TERM, _TOKENS_OUT_PER_LIST = 7, 22
_DESCRIPTION, _TITLE = 140, 120  # characters


def tokens(text: str) -> int:
    return ceil(len(text.encode()) / _BYTES_PER_TOKEN)


class Planner:
    def __init__(self, course: Course, model: str) -> None:
        self._course, self._model = course, model
        self._phrases: dict[str, list[str]] = {}

    def requests(self, graph: ModelGraph, context_tokens: int, most_units: float = inf) -> Iterator[Request]:
        """Each stands alone. Where an earlier part has no reply yet, its likely terms stand in for its concepts."""
        course, units = self._course, [unit for unit in self._course.units if unit.key not in graph.answered]
        limit = min(_LARGEST_PART, int(_PART * context_tokens))
        least = int(limit / most_units)
        sizes = [max(least, tokens("\n".join(self._lines([unit]))) + self._tokens_out([unit])) for unit in units]
        position = {unit.key: number for number, unit in enumerate(course.units)}
        likely: list[str] = []
        for part in (units[span] for span in batches(sizes, limit)):
            lines, room = list(self._lines(part)), int(_OTHER_CONCEPTS * context_tokens)
            keys, later = {unit.key for unit in part}, list[str]()
            if course.is_listed:
                others = [unit.terms[0]["concept"] for unit in course.units if unit.key not in keys]
                lists = {prompts.OTHERS: _most_related(others, lines, room)}
                later = [name for name in lists[prompts.OTHERS] if name in graph.concepts]
                if later and len(later) == len(lists[prompts.OTHERS]):
                    lists = {prompts.LATER: later}
            else:
                known = _most_related(list(dict.fromkeys([*graph.concepts, *likely])), lines, room)
                last = position[part[-1].key]
                later = [name for name in known if name in graph.concepts and graph.concepts[name].position > last]
                lists = {prompts.EARLIER: [name for name in known if name not in later], prompts.LATER: later}
                likely += [term["concept"] for unit in part for term in unit.terms if term["is_proposed"]]
            if len(part) < len(course.units):
                lists = {prompts.CONTENTS: self._contents(int(_CONTENTS * context_tokens))} | lists
            yield self._request(part, lists, lines, later)

    def _request(self, part: list[Unit], lists: dict[str, list[str]], lines: list[str], later: list[str]) -> Request:
        course = self._course
        data = [f"{title}: {'; '.join(map(writable, names))}\n" for title, names in lists.items() if names]
        data += [f"{prompts.TO_ANSWER if course.is_listed else prompts.SECTIONS}:", *lines]
        units = {unit.key: [term["concept"] for term in unit.terms] + self._key_phrases(unit) for unit in part}
        code = fingerprint(self._model, course.name, data, list(units))[:8]
        instruction = prompts.WRITE_LISTS if course.is_listed else prompts.WRITE_GRAPH
        is_spoken = 2 * sum(section.is_spoken for section in course.sections) > len(course.sections)
        keep = prompts.KEEP_FROM_LECTURES if is_spoken else prompts.KEEP_FROM_BOOKS
        text = "\n".join([instruction.format(code=code, keep=keep), *data, ""])
        sizes = tokens(text), self._tokens_out(part)
        return Request(self._model, course.name, text, code, units, later, course.is_listed, *sizes)

    def _lines(self, part: list[Unit]) -> Iterator[str]:
        chapter = ""
        for place, group in groupby(part, lambda unit: unit.section):
            units, section = list(group), None if place is None else self._course.sections[place]
            terms = [term for unit in units for term in unit.terms]
            if section and section.chapter not in ("", chapter):
                yield f"# {_short(chapter := section.chapter, _TITLE)}"
            if self._course.sections:
                yield f"## {_short(section.title, _TITLE) if section else 'In no section'}"
            if self._course.is_listed:
                for term in terms:
                    description = _short(term["description"] or "", _DESCRIPTION)
                    yield writable(term["concept"]) + (f" :: {description}" if description else "")
                continue
            named = {" | ".join(map(writable, [term["concept"], *term["aliases"]])): term for term in terms}
            defined = [names for names, term in named.items() if term["is_proposed"] and term["description"]]
            used = [names for names in named if names not in defined]
            used += [phrase for unit in units for phrase in self._key_phrases(unit)]
            if defined or used:
                yield ("; ".join(defined) + (f" + {'; '.join(used)}" if used else "")).strip()

    def _tokens_out(self, part: list[Unit]) -> int:
        if self._course.is_listed:
            return _TOKENS_OUT_PER_LIST * len(part)
        return _TOKENS_OUT_PER_TERM * sum(1 + len(unit.terms) + len(self._key_phrases(unit)) for unit in part)

    def _key_phrases(self, unit: Unit) -> list[str]:
        if self._course.is_listed or unit.section is None or not unit.key.endswith("-0"):
            return []
        if unit.key not in self._phrases:
            self._phrases[unit.key] = self._finder.of(unit.section, len(unit.terms))
        return self._phrases[unit.key]

    @cached_property
    def _finder(self) -> KeyPhrases:
        return KeyPhrases(self._course)

    def _contents(self, room: int) -> list[str]:
        titles = dict.fromkeys(_short(one.chapter or one.title, _TITLE) for one in self._course.sections)
        return _fitting(list(titles), room)


def _most_related(names: list[str], lines: list[str], room: int) -> list[str]:
    """All of them, if they fit. Else those whose words the part uses, then the latest, so that cost stays linear."""
    if len(_fitting(names, room)) == len(names):
        return names
    words = set(key(" ".join(lines)))
    ranked = sorted(names, key=lambda name: fmean([word in words for word in name_key(name)] or [0]))
    chosen = set(_fitting(ranked[::-1], room))
    return [name for name in names if name in chosen]


def _fitting(names: Sequence[str], room: int) -> list[str]:
    return [name for name in names if (room := room - tokens(f"{name}; ")) >= 0]


def _short(text: str, characters: int) -> str:
    text = writable(text[: 2 * characters]).lstrip("# ")
    return shorten(text, characters, placeholder="…").strip("…") or text[:characters]
