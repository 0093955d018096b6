"""Ranks the phrases of each volume as concepts."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from prereq.learn.concepts import term_lists
from prereq.learn.concepts.candidates import Candidates, find_candidates
from prereq.learn.concepts.descriptions import Describer
from prereq.learn.concepts.merge import Term, merge_synonyms, merge_volumes
from prereq.learn.concepts.models import Models
from prereq.learn.concepts.prose import Prose
from prereq.learn.concepts.spellings import Speller
from prereq.learn.concepts.synonyms import find_synonyms
from prereq.learn.concepts.term_features import definition_features, term_features
from prereq.learn.concepts.vocabulary import Vocabulary
from prereq.learn.concepts.volumes import Volume
from prereq.text.mentions import Finder
from prereq.text.scan import Key

NEAR_MISS = 0.05  # the least confidence that is worth a second opinion
# The models cannot learn what a book's own lists are worth, since those are the labels.
_IN_GLOSSARY = 0.99  # the confidence of a term in it
_IN_INDEX = 4  # times the odds, as an index also lists people and examples


def propose_concepts(volumes: Iterable[Volume], models: Models, known: Vocabulary) -> list[Term]:
    """Every concept down to the near misses, in order of first use."""
    concepts = merge_volumes([_read(volume, number, models, known) for number, volume in enumerate(volumes)])
    return sorted((term for term in concepts if term.confidence >= NEAR_MISS), key=lambda term: (term.place, term.name))


def choose(terms: Sequence[Term], volumes: Iterable[Volume], min_confidence: float) -> set[Key]:
    """The confident terms, without any that is only ever part of another's name, and so could have no lesson."""
    confident = [term for term in terms if term.confidence >= min_confidence]
    taught = [passage for volume in volumes for passage in volume if passage.resource is not None]
    finder = Finder([[term.name, *term.aliases] for term in confident])
    named = finder.locate([text for passage in taught for text in (passage.title, passage.text)]).item
    return {confident[number].key for number in np.unique(named)}


def read_candidates(volume: Volume, known: Vocabulary, listed: Iterable[Key] = ()) -> Candidates:
    prose = Prose([passage for passage in volume if passage.kind in ("teaching", "summary")])
    return find_candidates(prose, known, list(listed))


def _read(volume: Volume, number: int, models: Models, known: Vocabulary) -> list[Term]:
    glossary = term_lists.glossary(volume)
    if not len(found := read_candidates(volume, known, glossary)):
        return []
    merit = models.definitions.merit(found.cues)
    columns = term_features(found, known) | definition_features(found, merit)
    confidence = _with_term_lists(models.concepts.predict(columns), found.keys, glossary, term_lists.index(volume))
    is_noun = (columns["last_adjective"] < 0.5) | (columns["share_as_noun"] >= 0.25)
    pairs = find_synonyms(found, known, confidence >= NEAR_MISS)
    paired = {key for pair in pairs for key in pair}
    speller, describer, terms = Speller(found, known), Describer(found, merit), []
    for row, key in enumerate(found.keys):
        if confidence[row] >= NEAR_MISS or key in paired:
            described = (True, glossary[key]) if glossary.get(key) else describer.describe(row)
            place = number, int(found.start[found.bounds[row]])
            terms.append(
                Term(speller.spell(row), key, round(float(confidence[row]), 3), bool(is_noun[row]), place, *described)
            )
    return merge_synonyms(terms, pairs)


def _with_term_lists(
    confidence: NDArray[np.float64], keys: Sequence[Key], glossary: Collection[Key], index: Collection[Key]
) -> NDArray[np.float64]:
    raised = confidence * np.where([key in index for key in keys], _IN_INDEX, 1)
    return np.maximum(raised / (raised + 1 - confidence), [_IN_GLOSSARY * (key in glossary) for key in keys])
