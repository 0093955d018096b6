"""The evidence that a candidate is a concept, as columns for the ranker."""

import numpy as np
from numpy.typing import NDArray

from prereq.learn.concepts.candidates import Candidates
from prereq.learn.concepts.descriptions import description_merit
from prereq.learn.concepts.models import Columns
from prereq.learn.concepts.prose import shifted
from prereq.learn.concepts.vocabulary import Vocabulary
from prereq.learn.concepts.word_features import word_features

# One use with such a cue says much, so they are counted. The other cues are habits, and are taken as shares.
_COUNTED = """
    named introduced renamed complement conditional subject defined defined_in_general defined_of is_defined is_a
    defining_verb glossed before_which labelled quoted bracketed abbreviated in_title within_title is_title
    in_subheading is_line bold italic font emphasised in_summary whole in_definition emphasised_line subject_of
    named_later defined_as stated identified apposed after_called before_which_is defined_in_clause
"""
_SHARED = """
    whole whole_left whole_right after_called after_is after_example after_a after_the after_determiner
    after_preposition after_of as_verb after_symbol opens_sentence capitalised in_capitals in_prose in_question
    in_definition in_address before_is before_of before_object before_bracket before_symbol ends_clause plural listed
    in_example in_story with_numbers as_noun emphasised within_bold within_italic within_font
"""
_AT_FIRST = """
    whole whole_left whole_right opens_sentence after_a after_the after_comma before_comma before_is ends_clause
    in_prose in_definition after_example before_bracket emphasised within_title in_example
    after_called ends_sentence plural opens_paragraph in_classification in_explanation in_story
    with_numbers apposed before_gloss subject
"""
_NEAR = 150  # tokens
_LONG_BOOK = 40_000


def term_features(found: Candidates, known: Vocabulary) -> Columns:
    count = np.diff(found.bounds)
    columns: Columns = {"count": count, "words": np.array(list(map(len, found.keys)))}
    columns |= {name: found.total(found.cues[name]) for name in _COUNTED.split()}
    columns |= {f"share_{name}": found.total(found.cues[name]) / count for name in _SHARED.split()}
    columns |= {f"at_first_{name}": found.cues[name][found.bounds[:-1]] for name in _AT_FIRST.split()}
    columns |= _definitions(found) | _spread(found) | _nesting(found) | _curriculum(found, known)
    columns |= _emphasis(found) | _neighbours(found) | _introduction(found)
    columns |= word_features(found, known)
    tokens = len(found.prose)
    return columns | {
        "density": count / tokens,
        "cohesion": count / columns["lowest_count"],
        "special": np.log10(count / tokens) - columns["lowest_frequency"],
        "is_long_book": np.full(len(found), tokens > _LONG_BOOK),
        "has_text": np.full(len(found), found.prose.in_title.mean() < 0.5),
    }


def _definitions(found: Candidates) -> Columns:
    """An author defines a term where it first comes, and then goes on to use it."""
    strength, first = found.strength, found.bounds[:-1]
    strongest = found.highest(strength)
    use = np.arange(len(strength))
    best = -found.highest(np.where(strength == strongest[found.candidate], -use, -len(use)))
    distance = found.start - found.start[best][found.candidate]
    return {
        "strongest": strongest,
        "strength": found.total(strength),
        "first_strength": strength[first],
        "uses_before_best": best - first,
        "share_before_best": (best - first) / np.diff(found.bounds),
        "uses_after_best": found.total((distance > 0) & (distance < _NEAR)),
        "best_in_prose": found.cues["in_prose"][best],
    }


def _introduction(found: Candidates) -> Columns:
    """A term arrives in a sentence that explains it, often beside other new words, and its section dwells on it."""
    prose, first, merit = found.prose, found.bounds[:-1], description_merit(found).clip(min=0)
    start, stems = found.start[first], prose.scan.stems.numbers
    is_new = np.zeros(len(prose), bool)
    is_new[np.unique(stems, return_index=True)[1]] = True
    sentence, passage = prose.sentence[found.start], prose.passage[found.start]
    best = found.highest(merit)
    rival = _highest(sentence, merit, len(prose.sentence_bounds))[sentence]
    defined = np.bincount(sentence, found.cues["whole"] & (found.strength >= 2), len(prose.sentence_bounds) + 1)
    return {
        "best_merit": best,
        "first_merit": merit[first],
        "mean_merit": found.total(merit) / np.diff(found.bounds),
        "best_of_its_sentence": found.highest(merit * (merit == rival)),
        "first_behind_rival": (rival - merit)[first],
        "definitions_beside_first": (defined[sentence - 1] + defined[sentence + 1])[first],
        "first_word_is_new": is_new[start],
        "last_word_is_new": is_new[found.end[first] - 1],
        "new_words_beside_first": np.bincount(prose.sentence, is_new & prose.is_content)[sentence[first]],
        "first_sentence_length": np.diff(prose.sentence_bounds)[sentence[first]],
        "uses_in_first_passage": found.total(passage == passage[first][found.candidate]),
    }


def _emphasis(found: Candidates) -> Columns:
    """In a book that keeps a style for its terms, a phrase without that style is less likely to be one."""
    worth = found.highest(found.emphasis_worth)
    is_defined = found.total(found.cues["named"] | found.cues["conditional"]) > 0
    is_marked = (worth > 0) & (worth == worth.max())
    return {
        "emphasis_worth": worth,
        "emphasis_lacking": worth.max() - worth,
        "book_best_worth": np.full(len(found), worth.max()),
        "book_marks_terms": np.full(len(found), (is_marked & is_defined).sum() / (is_defined.sum() + 3)),
        "emphasis_in_prose": found.highest(found.emphasis_worth * found.cues["in_prose"]),
        "emphasis_within_line": found.highest(found.emphasis_worth * ~found.cues["opens_line"]),
        "relative_worth": worth / max(worth.max(), 1e-6),
    }


def _spread(found: Candidates) -> Columns:
    """A concept's uses gather where it is taught."""
    prose, count = found.prose, np.diff(found.bounds)
    passage = prose.passage[found.start]
    pairs, in_pair = np.unique(found.candidate * len(prose.passages) + passage, return_counts=True)
    firsts = np.searchsorted(pairs // len(prose.passages), np.arange(len(found)))
    passages = np.diff(np.r_[firsts, len(pairs)])
    place = found.candidate * (len(prose) + _NEAR) + found.start
    middle = found.total(found.start) / count
    burst = np.searchsorted(place, place + _NEAR) - np.arange(len(place))
    return {
        "share_of_passages": passages / len(prose.passages),
        "per_passage": count / passages,
        "most_in_passage": np.maximum.reduceat(in_pair, firsts),
        "concentration": np.maximum.reduceat(in_pair, firsts) / count,
        "clumping": passages / -np.expm1(-count / len(prose.passages)) / len(prose.passages),
        "spread": np.sqrt(found.total((found.start - middle[found.candidate]) ** 2) / count) / len(prose),
        "burst": found.highest(burst),
        "share_repeated": found.total(burst > 1) / count,
    }


def _neighbours(found: Candidates) -> Columns:
    """With no tagger, a word counts as a verb by how often it follows "can" or the like, or has an article after it."""
    prose, cues, count = found.prose, found.cues, np.diff(found.bounds)
    written, stems = prose.scan.written.numbers, prose.scan.stems
    as_verb = shifted(prose.is_article, -1) | prose.follows("to can will may that which it they")
    verb = (np.bincount(written, as_verb) / (np.bincount(written) + 1))[written] * prose.is_content
    before, after = found.start - 1, np.minimum(found.end, len(prose) - 1)
    stands = (cues["whole_left"] | (verb[before] > 0.3)) & (cues["whole_right"] | (verb[after] > 0.3))
    columns = {
        "share_standing": found.total(stands) / count,
        "standing_called": found.total(stands & cues["after_called"]),
        "standing_subject": found.total(stands & cues["opens_sentence"]),
    }
    for name, place in {"before": before, "first": found.start, "last": found.end - 1, "after": after}.items():
        columns[f"verb_{name}"] = found.total(verb[place]) / count
    for name, place in {"before": before, "after": after}.items():
        pairs, times = np.unique(found.candidate * len(stems.vocabulary) + stems.numbers[place], return_counts=True)
        columns[f"variety_{name}"] = np.bincount(pairs // len(stems.vocabulary)) / count
        columns[f"commonest_{name}"] = _highest(pairs // len(stems.vocabulary), times, len(found)) / count
    return columns


def _nesting(found: Candidates) -> Columns:
    """A fragment keeps the same neighbour. A term heads longer terms, as "force" heads "normal force"."""
    number = {key: place for place, key in enumerate(found.keys)}
    count, strongest = np.diff(found.bounds), found.highest(found.strength)
    columns: Columns = {}
    for side, parts in (("prefix", lambda key, n: key[:n]), ("suffix", lambda key, n: key[-n:])):
        pairs = [
            (number[part], whole)
            for whole, key in enumerate(found.keys)
            for length in range(1, len(key))
            if (part := parts(key, length)) in number
        ]
        inner, outer = np.array(pairs, np.int64).reshape(-1, 2).T
        columns |= {
            f"{side}_of": np.bincount(inner, minlength=len(found)),
            f"{side}_of_defined": np.bincount(inner, strongest[outer] >= 2, len(found)),
            f"{side}_share": _highest(inner, count[outer], len(found)) / count,
            f"{side}_of_strength": _highest(inner, strongest[outer], len(found)),
            f"strength_of_{side}": _highest(outer, strongest[inner], len(found)),
        }
    return columns


def _curriculum(found: Candidates, known: Vocabulary) -> Columns:
    coverage = known.coverage(found.keys)
    best = max(coverage.values(), default=0)
    senses = [known.senses.get(key, []) for key in found.keys]
    relevance = np.array([max((coverage[entry.subject] for entry in listed), default=-1) for listed in senses])
    is_known, named = relevance >= 0, found.highest(found.strength) >= 3
    return {
        "curriculum_name": np.array([key in known.names for key in found.keys]),
        "curriculum_senses": np.array(list(map(len, senses))),
        "curriculum_relevance": np.where(is_known, relevance / max(best, 0.01), -1),
        # Being unknown says little in a subject that the curriculum does not cover.
        "curriculum_knows_book": np.full(len(found), (is_known & named).sum() / (named.sum() + 3)),
    }


def _highest(group: NDArray[np.int64], values: NDArray, size: int) -> NDArray[np.float64]:
    highest = np.zeros(size)
    np.maximum.at(highest, group, values)
    return highest
