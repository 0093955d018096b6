"""Joins terms into one concept for each idea: first within each volume, and then across them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from wordfreq import zipf_frequency

from prereq.learn.concepts.spellings import capitalised
from prereq.learn.concepts.synonyms import Pair
from prereq.text.acronyms import abbreviates
from prereq.text.scan import Key, key

_EVERYDAY = 3.5  # Zipf frequency: three times in a million words
_LIKELY, _SURE = 0.05, 0.4
_ROOT = 6  # letters that "diamagnetic" and "diamagnetism" share, at least
_QUALITIES = ("ity", "ism", "ence", "ance")
_RELATED = 0.1  # the share of the smaller one's concepts that two volumes on one subject have in common, at least


@dataclass(frozen=True)
class Term:
    name: str
    key: Key
    confidence: float
    is_noun: bool
    place: tuple[int, int]  # the volume and the token where it is first used
    is_defined: bool  # by the description, which otherwise only uses it
    description: str | None
    aliases: tuple[str, ...] = ()
    volumes: frozenset[int] = frozenset()  # those that make a concept of it

    @property
    def letters(self) -> str:
        """ "Docstring" is "doc string"."""
        return "".join(self.key)


def merge_synonyms(found: Sequence[Term], synonyms: Iterable[Pair]) -> list[Term]:
    """The surest term takes its synonyms, but not theirs, so that a chain of loose synonyms cannot join two ideas."""
    spellings = _grouped(sorted(found, key=lambda term: -term.confidence))
    terms = {letters: listed[0] for letters, listed in spellings.items()}
    linked: dict[str, set[str]] = defaultdict(set)
    for one, other in (map("".join, pair) for pair in [*synonyms, *_adjectives(found)]):
        if one != other and one in terms and other in terms:
            linked[one].add(other)
            linked[other].add(one)
    # An abbreviation goes to each thing that it is short for, and joins none of them to another.
    short = {one for one in terms if any(abbreviates(terms[one].key, terms[other].key) for other in linked[one])}
    concepts, taken = [], set()
    for letters in sorted(terms, key=short.__contains__):
        if letters not in taken:
            others = (other for other in sorted(linked[letters]) if other not in taken or other in short)
            group = [letters, *(other for other in others if _is_safe_alias(terms[other], terms[letters]))]
            taken.update(group)
            shared = {each for each in group[1:] if each in short and len(linked[each]) > 1}
            concepts.append(_concept([term for each in group for term in spellings[each]], shared))
    return [replace(term, name=_as_name(term.name, short)) for term in concepts]


def merge_volumes(volumes: Sequence[Sequence[Term]]) -> list[Term]:
    """By name. A name that is another's alias joins it only from a volume on the same subject."""
    sure = [{term.letters for term in terms if term.confidence >= _SURE} for terms in volumes]

    @cache
    def are_related(one: int, other: int) -> bool:
        shared = len(sure[one] & sure[other])
        return one != other and shared > _RELATED * min(len(sure[one]), len(sure[other]))

    groups = _grouped(term for terms in volumes for term in terms)
    for letters in sorted(groups, key=lambda letters: -max(term.confidence for term in groups[letters])):
        for term in list(groups.get(letters, ())):
            for alias in ("".join(key(alias)) for alias in term.aliases):
                if alias != letters and alias in groups:
                    same = [other for other in groups[alias] if are_related(term.place[0], other.place[0])]
                    groups[letters] += same
                    groups[alias] = [other for other in groups[alias] if other not in same]
    # A group can come to be named by an alias that another still has, and a name means one concept.
    by_name: dict[str, list[Term]] = defaultdict(list)
    for group in filter(None, groups.values()):
        by_name[_named(group).letters] += group
    return [
        replace(
            _joined(group, _named([term for term in group if term.letters == name])), volumes=_surest_volumes(group)
        )
        for name, group in by_name.items()
    ]


def _surest_volumes(terms: Sequence[Term]) -> frozenset[int]:
    least = min(_SURE, max(term.confidence for term in terms))
    return frozenset(term.place[0] for term in terms if term.confidence >= least)


def _grouped(terms: Iterable[Term]) -> dict[str, list[Term]]:
    groups = defaultdict(list)
    for term in terms:
        groups[term.letters].append(term)
    return dict(groups)


def _concept(spellings: list[Term], shared: Collection[str]) -> Term:
    """`shared` holds abbreviations with several meanings, which cannot be its name."""
    return _joined(spellings, _named([term for term in spellings if term.letters not in shared]))


def _named(terms: list[Term]) -> Term:
    surest = max(terms, key=lambda term: term.confidence)
    return next((other for other in terms if _is_better_name(other, surest)), surest)


def _joined(terms: list[Term], named: Term) -> Term:
    described = max(terms, key=lambda term: (term.is_defined, bool(term.description), term.confidence))
    aliases = {key(name): name for term in terms for name in (term.name, *term.aliases)}
    return replace(
        named,
        confidence=max(term.confidence for term in terms),
        place=min(term.place for term in terms),
        is_defined=described.is_defined,
        description=described.description,
        aliases=tuple(name for spelling, name in aliases.items() if spelling != key(named.name)),
    )


def _adjectives(terms: Sequence[Term]) -> Iterator[Pair]:
    """Each adjective with the surest noun that is made from it, as "diamagnetic" with "diamagnetism"."""
    words = [term for term in terms if len(term.key) == 1]
    nouns = defaultdict(list)
    for term in (term for term in words if term.letters.endswith(_QUALITIES)):
        nouns[term.letters[:_ROOT]].append(term)
    for adjective in (term for term in words if not term.is_noun):
        root = adjective.letters[: max(len(adjective.letters) - len("ous"), _ROOT)]
        made = [noun for noun in nouns[root[:_ROOT]] if noun.letters.startswith(root)]
        if made and (noun := max(made, key=lambda term: term.confidence)).confidence >= adjective.confidence / 2:
            yield adjective.key, noun.key


def _is_safe_alias(alias: Term, term: Term) -> bool:
    """An everyday word that is no term here, such as "positive" for a live wire, would be found everywhere."""
    is_distinct = len(alias.key) > 1 or (len(alias.name) > 2 and not _is_everyday(alias.name))
    is_term = alias.confidence >= (_SURE if alias.is_noun else _LIKELY)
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
