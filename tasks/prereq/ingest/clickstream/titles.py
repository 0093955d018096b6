"""Matches concepts with the titles in the dumps, allowing for the ways in which people write a title."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import parse_qs, unquote

from prereq.core.lake import Row
from prereq.text.plurals import singular

_ADDRESS = re.compile(
    r"(https?://[^/]+|[a-z.-]*wikipedia\.org)/(w/index\.php|wiki/Special:[^?#]*|[a-z-]+/(?P<path>[^?#]*))?(\?(?P<query>[^#]*))?(#.*)?"
)
_STRAIGHT_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")


@dataclass(frozen=True)
class Candidate:
    title: str
    neighbours: int  # other concepts' candidates that it shares clicks with
    clicks: float


def canonical(text: str) -> str:
    """A title or an article's address, as the dumps spell it."""
    if address := _ADDRESS.fullmatch(text.strip()):
        # One that names only a page's or a revision's number gives no title, so the concept's name is used.
        text = parse_qs(address["query"] or "").get("title", [address["path"] or ""])[0]
    text = unquote(text).strip().removeprefix("[[").removesuffix("]]")  # no title holds %41 or a square bracket
    title = "_".join(unicodedata.normalize("NFC", text).partition("#")[0].replace("_", " ").split())
    initial = title[:1].upper()
    return initial + title[1:] if len(initial) == 1 else title  # MediaWiki leaves ß as it is


def stem(title: str) -> str:
    """What `index.STEM` computes in SQL."""
    return _fold(title.partition("_(")[0] if title.endswith(")") else title)


def spellings(concept: Row) -> list[str]:
    """The titles that a concept may have, the most faithful first."""
    if given := canonical(concept["wikipedia_title"] or ""):
        return _punctuations(given)
    # In a title # starts a section, but the name C# does not mean the article C.
    names = [canonical(name.replace("#", " sharp")) for name in [concept["concept"], *(concept["aliases"] or [])]]
    return list(dict.fromkeys(variant for name in names if name for variant in _variants(name)))


def match(concepts: Iterable[Row], candidates: Iterable[Candidate]) -> dict[str, tuple[str, str]]:
    """The article of each concept that has one, and whether it was `given` or `matched`."""
    by_stem = defaultdict(list)
    for candidate in candidates:
        by_stem[stem(candidate.title)].append(candidate)
    articles = {}
    for concept in concepts:
        if given := canonical(concept["wikipedia_title"] or ""):
            forms = _punctuations(given)
            alike = [c for form in forms for c in by_stem[stem(form)] if _fold(c.title) == _fold(form)]
            best = max(alike, key=lambda c: (c.title == given, c.title in forms, c.clicks, c.title), default=None)
            articles[concept["concept"]] = best.title if best else given, "given"
        elif title := _best(spellings(concept), by_stem):
            articles[concept["concept"]] = title, "matched"
    return articles


def _best(spelt: list[str], by_stem: dict[str, list[Candidate]]) -> str | None:
    """Field_(mathematics) beats Field only if it shares clicks with the other concepts and Field shares none."""
    ranked = []
    for place, spelling in enumerate(spelt):
        for found in by_stem[stem(spelling)]:
            is_same, is_exact = _fold(found.title) == _fold(spelling), found.title == spelling
            if is_same or (found.neighbours and "_(" not in spelling):
                rank = found.neighbours > 0, is_same, -place, is_exact, found.neighbours, found.clicks
                ranked.append((rank, found.title))
    return max(ranked)[1] if ranked else None


def _variants(name: str) -> list[str]:
    """Titles are singular."""
    numbers = [name, re.sub("[A-Za-z][a-z]+$", lambda word: word[0][0] + singular(word[0].lower())[1:], name)]
    return [variant for form in numbers for variant in _punctuations(form)]


def _punctuations(title: str) -> list[str]:
    """Titles have straight quotes, and en dashes between people's names."""
    straight, dashes = title.translate(_STRAIGHT_QUOTES), ["-", "\N{EN DASH}", "_"]
    return [
        title,
        straight,
        *(re.sub("[-\N{EN DASH}]", dash, straight) for dash in dashes),
        *(straight.replace("_", dash, 1) for dash in dashes if "_(" not in straight),
    ]


def _fold(title: str) -> str:
    bare = "".join(sign for sign in unicodedata.normalize("NFD", title) if unicodedata.category(sign)[0] != "M")
    # Sign by sign, as DuckDB does: `str.lower` treats a final sigma apart.
    return "".join(map(str.lower, unicodedata.normalize("NFC", bare)))
