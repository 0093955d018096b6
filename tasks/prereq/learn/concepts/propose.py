"""Proposes concepts for a collection that lists none, from its headings and key phrases."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import islice
from math import log1p

from prereq.learn.concepts.definitions import Terms
from prereq.learn.concepts.headings import heading_parts, is_furniture
from prereq.text.phrases import Phrase, key_phrases
from prereq.text.tokens import words

MOST_CONCEPTS = 500
_PHRASES_PER_TEXT = 10
_LONGEST_ACRONYM = 5
_MOST_REPEATS = 3  # a heading that every chapter has, such as a byline, names no topic
# Endings that `words` leaves unlike in a singular and its plural: class and classe, matrix and matrice.
_PLURAL_E = re.compile(r"(?:(?<=ss)|(?<=x)|(?<=[cs]h))e$")
_LATIN_ENDING = re.compile(r"(?:ex|ice)$")


@dataclass
class _Candidate:
    name: str
    headed: set[int] = field(default_factory=set)  # the texts whose heading has it
    key_in: set[int] = field(default_factory=set)  # the texts that have it as a key phrase
    repeats: int = 0  # of the commonest heading that has it
    uses: int = 0  # in prose; a single word only as a noun
    defined: bool = False
    description: str = ""
    merit: tuple[bool, ...] = ()  # of the description


def propose_concepts(headings: list[str], texts: list[str]) -> list[tuple[str, str]]:
    """Names in teaching order, each with the sentence that best defines it. `headings[i]` heads `texts[i]`."""
    parts = [heading_parts(heading) for heading in headings]
    candidates = _candidates(headings, parts, texts)
    _read(list(candidates.values()), texts)
    chosen = {key for key, candidate in candidates.items() if _is_key_term(candidate)}
    for listed, text in zip(parts, texts, strict=True):
        # A heading is taken at its word only where it names one thing and has no text to be checked against.
        trusted = len(listed) == 1 and not text.strip()
        for names in listed:
            keys = (key for key in map(_key, names) if trusted or _is_borne_out(candidates[key]))
            chosen.update(islice(keys, 1))
    distinct = _without_variants([candidate for key, candidate in candidates.items() if key in chosen])
    best = sorted(distinct, key=_weight, reverse=True)[:MOST_CONCEPTS]
    return [(_spelling(c), c.description) for c in sorted(best, key=lambda c: min(c.headed or c.key_in))]


def _key(name: str) -> Phrase:
    return tuple(words(name))


def _candidates(headings: list[str], parts: list[list[list[str]]], texts: list[str]) -> dict[Phrase, _Candidate]:
    candidates: dict[Phrase, _Candidate] = {}
    repeats = Counter(headings)
    for number, listed in enumerate(parts):
        for name in (name for names in listed for name in names):
            candidate = candidates.setdefault(_key(name), _Candidate(name))
            candidate.headed.add(number)
            candidate.repeats = max(candidate.repeats, repeats[headings[number]])
    for number, text in enumerate(texts):
        for name in key_phrases(text, _PHRASES_PER_TEXT):
            candidates.setdefault(_key(name), _Candidate(name)).key_in.add(number)
    return candidates


def _read(candidates: list[_Candidate], texts: list[str]) -> None:
    """Count each candidate's uses and keep its best sentence."""
    terms = Terms([candidate.name for candidate in candidates])
    for number, text in enumerate(texts):
        for use in terms.uses(text):
            candidate = candidates[use.term]
            candidate.uses += use.is_prose and (use.is_noun or " " in candidate.name)
            candidate.defined |= use.defines
            merit = (use.describes, use.is_prose, number in candidate.headed, use.defines, use.is_noun)
            if merit > candidate.merit:
                candidate.description, candidate.merit = use.sentence, merit


def _is_borne_out(candidate: _Candidate) -> bool:
    recurs = candidate.uses + len(candidate.headed) >= (2 if " " in candidate.name else 3)
    return candidate.defined or (recurs and candidate.repeats <= _MOST_REPEATS)


def _is_key_term(candidate: _Candidate) -> bool:
    # Single words are key phrases by chance far more often than longer ones.
    enough = 1 if " " in candidate.name else 3
    is_name = len(candidate.name) > 3 and not is_furniture(candidate.name)
    return is_name and candidate.defined and candidate.uses >= 3 and len(candidate.key_in) >= enough


def _without_variants(candidates: list[_Candidate]) -> list[_Candidate]:
    """Of "Class" and "Classes", or "Docstring" and "Doc strings", the one that the prose uses most."""
    variants = defaultdict(list)
    for candidate in candidates:
        variants[_stem("".join(_key(candidate.name)))].append(candidate)
    return [max(group, key=lambda candidate: candidate.uses) for group in variants.values()]


def _stem(word: str) -> str:
    return _LATIN_ENDING.sub("ix", _PLURAL_E.sub("", word))


def _weight(candidate: _Candidate) -> float:
    return 2 * candidate.defined + 2 * log1p(len(candidate.headed)) + log1p(len(candidate.key_in))


def _spelling(candidate: _Candidate) -> str:
    """Key phrases and some headings are all in one case, so the description restores the likes of "BST"."""
    name = candidate.name
    if name.islower() or name.isupper():
        found = re.search(re.escape(name), candidate.description, re.IGNORECASE)
        name = found[0] if found else name
    if name.isupper() and len(name) > _LONGEST_ACRONYM:
        name = name.lower()
    return name[0].upper() + name[1:]
