"""Ranks the phrases of each volume, and joins them into one list with one concept for each idea."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from prereq.learn.concepts import term_lists
from prereq.learn.concepts.candidates import Candidates, find_candidates
from prereq.learn.concepts.descriptions import Describer
from prereq.learn.concepts.models import Models
from prereq.learn.concepts.prose import Prose
from prereq.learn.concepts.synonyms import Pair, abbreviates, known_synonyms, stated_synonyms
from prereq.learn.concepts.term_features import term_features
from prereq.learn.concepts.vocabulary import Vocabulary
from prereq.learn.concepts.volumes import Volume
from prereq.text.scan import Key

NEAR_MISS = 0.05  # the least confidence that is worth a second opinion
# The ranker is fitted on books without these lists, so their weight is set here, as a factor on the odds.
_GLOSSARY_ODDS, _INDEX_ODDS = 1000, 4
_GLOSSARY_MERIT = 100  # the author's own definition beats any sentence


@dataclass(frozen=True)
class Term:
    name: str
    key: Key
    confidence: float
    description: str | None
    merit: float  # of the description
    place: tuple[int, int]  # the volume and the token where it is first used
    aliases: list[str] = field(default_factory=list)


def propose_concepts(volumes: Iterable[Volume], models: Models, known: Vocabulary) -> list[Term]:
    """Every concept down to the near misses, in order of first use."""
    terms: dict[str, Term] = {}
    synonyms: set[Pair] = set()
    for number, volume in enumerate(volumes):
        found, pairs = _read(volume, number, models, known)
        synonyms.update(pairs)
        for term in found:
            joined = "".join(term.key)  # "Docstring" is "doc string"
            terms[joined] = _joined(terms[joined], term) if joined in terms else term
    concepts = _merge_synonyms(terms, synonyms)
    return sorted((term for term in concepts if term.confidence >= NEAR_MISS), key=lambda term: (term.place, term.name))


def read_candidates(volume: Volume, known: Vocabulary, listed: Iterable[Key] = ()) -> Candidates:
    prose = Prose([passage for passage in volume if passage.kind in ("teaching", "summary")])
    return find_candidates(prose, known, list(listed))


def _read(volume: Volume, number: int, models: Models, known: Vocabulary) -> tuple[list[Term], list[Pair]]:
    glossary, index = term_lists.glossary(volume), term_lists.index(volume)
    found = read_candidates(volume, known, glossary)
    if not len(found):
        return [], []
    factors = [_GLOSSARY_ODDS if key in glossary else _INDEX_ODDS if key in index else 1 for key in found.keys]
    confidence = _with_odds(models.concepts.predict(term_features(found, known)), np.array(factors))
    pairs = [*stated_synonyms(found), *known_synonyms(found.keys, known)]
    paired = {key for pair in pairs for key in pair}
    describer, terms = Describer(found), []
    for candidate, key in enumerate(found.keys):
        if confidence[candidate] >= NEAR_MISS or key in paired:
            merit, text = (_GLOSSARY_MERIT, glossary[key]) if glossary.get(key) else describer.description(candidate)
            place = number, int(found.start[found.bounds[candidate]])
            terms.append(Term(describer.name(candidate), key, float(confidence[candidate]), text, merit, place))
    return terms, pairs


def _with_odds(probability: NDArray[np.float64], factor: NDArray[np.int64]) -> NDArray[np.float64]:
    return probability * factor / (probability * factor + 1 - probability)


def _joined(one: Term, other: Term) -> Term:
    described = max(one, other, key=lambda term: term.merit)
    surer = max(one, other, key=lambda term: term.confidence)
    return replace(surer, description=described.description, merit=described.merit, place=min(one.place, other.place))


def _merge_synonyms(terms: dict[str, Term], synonyms: set[Pair]) -> list[Term]:
    """The surest term takes its synonyms, but not theirs, so that a chain of loose synonyms cannot join two ideas."""
    linked = defaultdict(set)
    for one, other in synonyms:
        linked["".join(one)].add("".join(other))
        linked["".join(other)].add("".join(one))
    left, merged = dict(terms), []
    for joined in sorted(terms, key=lambda joined: -terms[joined].confidence):
        if term := left.pop(joined, None):
            group = [term, *(left.pop(other) for other in sorted(linked[joined]) if other in left)]
            name = next((other for other in group if _spells_out(other, term)), term)
            for other in group[1:]:
                term = _joined(term, other)
            aliases = [other.name for other in group if other is not name]
            merged.append(replace(term, name=name.name, key=name.key, aliases=aliases))
    return merged


def _spells_out(full: Term, short: Term) -> bool:
    """ "Electric current" is a better name than "Current", if the material makes a term of it too."""
    is_fuller = len(full.key) > len(short.key) and set(short.key) <= set(full.key)
    return (is_fuller or abbreviates(short.key, full.key)) and full.confidence >= short.confidence / 2
