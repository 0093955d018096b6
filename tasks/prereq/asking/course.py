"""A collection as a language model gets to see it: sections in reading order, each with the terms that it may teach."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, vstack

from prereq.asking.form import writable
from prereq.core import lake
from prereq.core.cache import fingerprint
from prereq.core.lake import Row
from prereq.text.mentions import Trie, batches, unqualified
from prereq.text.scan import Key, Scan, key
from prereq.text.tokens import Tokens

_UNIT = 60  # terms. A section with more is asked about in several units
_WORTH_SHOWING = 0.15  # a near miss's confidence. Longer lists tempt a model to keep details
_BATCH = 2_000_000  # characters scanned at a time
_TITLE, _DEFINITION = 5, 3  # as many mentions as these are worth
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff\uac00-\ud7af]")  # words run together


@dataclass(frozen=True)
class Section:
    key: str
    chapter: str
    title: str
    text: str
    series: str | None = ""  # its book or course. None where it has no place in an order
    is_spoken: bool = False


@dataclass(frozen=True)
class Unit:
    """The least that is asked about: a section with its candidate terms, or one listed concept."""

    key: str
    section: int | None
    terms: list[Row]
    chapter: str = ""


def write_outline(name: str, material: Path, proposals: Path | None, out: Path) -> None:
    """A release keeps these two tables, so that `prereq ask` and the editor see the course as the run does."""
    listed = [
        row | {"confidence": 1.0, "is_proposed": True, "is_listed": True} for row in lake.read(material, "concepts")
    ]
    lake.write(out, "outline_terms", name, lake.read(proposals, "proposals") if proposals else listed)
    resources = lake.read(material, "resources")
    resources.sort(key=lambda row: row["reading_order"] or len(resources) + 1)
    for row in resources:
        row["title"] = row["title"] or row["resource"]
        row["series"] = row["series"] if row["reading_order"] else None
        row["key"] = fingerprint(row["title"], row["text"])
    lake.write(out, "outline_sections", name, resources)


class Course:
    def __init__(self, name: str, terms: list[Row], sections: list[Section]) -> None:
        self.name, self.sections = name, sections
        self.terms = [row | {"aliases": row.get("aliases") or []} for row in terms]
        self.is_listed = any(row.get("is_listed") for row in terms)

    @classmethod
    def read(cls, name: str, outline: Path, resources: Path) -> "Course":
        texts = {row["resource"]: row["text"] for row in lake.read(resources, "resources", ["resource", "text"])}
        sections = [
            Section(
                row["key"],
                row["chapter"] or "",
                row["title"],
                texts.get(row["resource"]) or "",
                row["series"],
                row["kind"] == "video",
            )
            for row in lake.read(outline, "outline_sections")
        ]
        return cls(name, lake.read(outline, "outline_terms"), sections)

    @cached_property
    def units(self) -> list[Unit]:
        terms = [term for term in self.terms if term["is_proposed"] or term["confidence"] >= _WORTH_SHOWING]
        by_home = defaultdict(list)
        for term, home in zip(terms, self.homes(terms), strict=True):
            by_home[home].append(term)
        if self.is_listed:
            # A bare name may mean something else in another subject.
            return [
                Unit(fingerprint(term["concept"], term["description"] or self.name), home, [term])
                for home in [*range(len(self.sections)), None]
                for term in by_home[home]
            ]
        return [
            Unit(f"{section.key}-{start}", home, by_home[home][start : start + _UNIT], section.chapter)
            for home, section in enumerate(self.sections)
            for start in range(0, max(1, len(by_home[home])), _UNIT)
        ]

    def homes(self, concepts: Sequence[Row]) -> list[int | None]:
        """Where each is taught: the first section that dwells on it at least half as much as any does."""
        if not (self.sections and concepts):
            return [None] * len(concepts)
        counts = self._counts([[unqualified(name) for name in [row["concept"], *row["aliases"]]] for row in concepts])
        weights = (_TITLE * counts[::2] + counts[1::2]).T.tolil()
        homes: list[int | None] = []
        for row, places, weight in zip(concepts, weights.rows, weights.data, strict=True):
            sentence = (row.get("description") or "\0")[:60]
            scores = np.add(weight, [_DEFINITION * (sentence in self.sections[at].text) for at in places])
            homes.append(places[np.argmax(2 * scores >= scores.max())] if places else None)
        return homes

    def comes_first(self, one: int | None, other: int | None) -> bool | None:
        """Of two sections. None unless they are different places in one book or course."""
        if one is None or other is None or one == other:
            return None
        series = self.sections[one].series
        return one < other if series is not None and series == self.sections[other].series else None

    def named(self, names: Sequence[str]) -> set[str]:
        """Those in the list of concepts, or else in the texts, whatever their case, accents, hyphens or plurals."""
        counts = np.zeros(len(names))
        if names and self.sections and not self.is_listed:
            counts = self._counts([[name] for name in names]).sum(axis=0)
        return {name for name, count in zip(names, counts, strict=True) if count or self._is_named_otherwise(name)}

    def term(self, name: str) -> Row | None:
        """The candidate or listed concept that a model means by a name."""
        return self._spellings.get(name) or self._spellings.get(key(writable(name)))

    @cached_property
    def _spellings(self) -> dict[str | Key, Row]:
        spellings: dict[str | Key, Row] = {
            key(writable(alias)): term for term in self.terms for alias in term["aliases"]
        }
        for term in self.terms:
            spellings[writable(term["concept"])] = spellings[key(writable(term["concept"]))] = term
        return spellings

    @cached_property
    def stems(self) -> list[Tokens]:
        """Of each section's title and then its text, in batches."""
        texts = [text for section in self.sections for text in (section.title, section.text)]
        return [Scan.of(texts[batch]).stems for batch in batches(list(map(len, texts)), _BATCH)]

    def _counts(self, spellings: Sequence[Sequence[str]]) -> csr_array:
        """Unlike `Finder`, this counts a name inside another too."""
        trie = Trie([(item, key(name)) for item, names in enumerate(spellings) for name in names], len(spellings))
        found = ((trie.find(stems), (len(stems), len(spellings))) for stems in self.stems)
        return vstack([csr_array((np.ones(len(at.text)), (at.text, at.item)), shape) for at, shape in found], "csr")

    def _is_named_otherwise(self, name: str) -> bool:
        """As a term, or in a script whose words run together."""
        if self.is_listed or not _UNSPACED.search(name):
            return bool(self.term(name))
        return any(name in section.title or name in section.text for section in self.sections)
