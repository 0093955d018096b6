"""Joins the terms of all volumes into one concept for each idea."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import reduce

from wordfreq import zipf_frequency

from prereq.learn.concepts.spellings import capitalised
from prereq.learn.concepts.synonyms import Pair, abbreviates
from prereq.text.scan import Key

_EVERYDAY = 3.5  # Zipf frequency: three times in a million words
_LIKELY, _SURE = 0.05, 0.4
_CLEARLY_BETTER = 2  # merit, for a later book or an alias to give the description
_ROOT = 7  # letters that "diamagnetic" and "diamagnetism" share, at least


@dataclass(frozen=True)
class Term:
    name: str
    key: Key
    confidence: float
    is_noun: bool
    place: tuple[int, int]  # the volume and the token where it is first used
    merit: float  # of the description
    description: str | None
    aliases: tuple[str, ...] = ()


def merge(found: Iterable[Term], synonyms: Iterable[Pair]) -> list[Term]:
    """The surest term takes its synonyms, but not theirs, so that a chain of loose synonyms cannot join two ideas."""
    spellings = defaultdict(list)
    for term in found:
        spellings["".join(term.key)].append(term)  # "docstring" is "doc string"
    terms = {joined: reduce(_joined, listed) for joined, listed in spellings.items()}
    linked = defaultdict(set)
    for one, other in (map("".join, pair) for pair in [*synonyms, *_adjectives(list(terms.values()))]):
        linked[one].add(other)
        linked[other].add(one)
    concepts = []
    for joined in sorted(terms, key=lambda joined: -terms[joined].confidence):
        if joined in spellings:
            others = [other for other in sorted(linked[joined] - {joined}) if other in spellings]
            taken = [joined, *(other for other in others if _is_safe_alias(terms[other], terms[joined]))]
            concepts.append(_concept([term for each in taken for term in spellings.pop(each)]))
    short = {alias for term in concepts for alias in term.aliases if abbreviates((alias,), term.key)}
    return [replace(term, name=_as_name(term.name, short)) for term in concepts]


def _joined(one: Term, other: Term) -> Term:
    described = other if other.merit > one.merit + _CLEARLY_BETTER else one
    return replace(
        max(one, other, key=lambda term: term.confidence),
        description=described.description,
        merit=described.merit,
        place=min(one.place, other.place),
    )


def _concept(spellings: list[Term]) -> Term:
    surest = max(spellings, key=lambda term: term.confidence)
    named = next((other for other in spellings if _is_better_name(other, surest)), surest)
    aliases = {term.key: term.name for term in spellings if term.key != named.key}
    return replace(reduce(_joined, spellings), name=named.name, key=named.key, aliases=tuple(aliases.values()))


def _adjectives(terms: list[Term]) -> Iterator[Pair]:
    """Each adjective with the surest noun that is made from it, as "centripetal" with "centripetal force"."""
    nouns: dict[str, Term] = {}
    adjectives = [term for term in terms if len(term.key) == 1 and not term.is_noun]
    for term in sorted(terms, key=lambda term: term.confidence):
        if term.is_noun and len(term.key) <= 2:
            nouns |= dict.fromkeys([term.key[0], *_roots(term.key[0])] if len(term.key) == 1 else [term.key[0]], term)
    for adjective in adjectives:
        made = [nouns[root] for root in [adjective.key[0], *_roots(adjective.key[0])] if root in nouns]
        if made and (noun := max(made, key=lambda term: term.confidence)).confidence >= adjective.confidence / 2:
            yield adjective.key, noun.key


def _roots(word: str) -> list[str]:
    return [word[:-cut] for cut in (1, 2, 3) if len(word) - cut >= _ROOT]


def _is_safe_alias(alias: Term, term: Term) -> bool:
    """An everyday word that is no term here, such as "positive" for a live wire, would be found everywhere."""
    is_distinct = len(alias.key) > 1 or (len(alias.name) > 2 and not _is_everyday(alias.name))
    is_part = alias.key[0] in term.key or alias.key[0][:_ROOT] == term.key[0][:_ROOT]
    is_term = alias.confidence >= (_LIKELY if is_part else _SURE)
    return is_distinct or is_term or (abbreviates(alias.key, term.key) and alias.confidence > 0.01)


def _is_better_name(other: Term, term: Term) -> bool:
    """A fuller name such as "Electric current" beats "Current", if the material makes a term of it too."""
    if abbreviates(term.key, other.key):
        return not _is_everyday(term.name)  # as "DNA" is
    is_fuller = other.key != term.key and other.key[-len(term.key) :] == term.key
    is_its_noun = other.is_noun > term.is_noun and other.confidence >= term.confidence / 2
    is_bare = other.key == term.key[:-1] and other.is_noun and other.confidence >= term.confidence / 2  # "Work done"
    return is_its_noun or is_bare or (is_fuller and other.confidence >= 0.75 * term.confidence)


def _is_everyday(name: str) -> bool:
    return zipf_frequency(name, "en") >= _EVERYDAY


def _as_name(name: str, abbreviations: set[str]) -> str:
    """A book's "ac voltage" is "AC voltage", not "Ac voltage"."""
    first = name.split()[0]
    return first.upper() + name.removeprefix(first) if first in abbreviations else capitalised(name)
