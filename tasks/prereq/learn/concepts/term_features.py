"""The evidence that a candidate is a concept, as columns for the ranker."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from prereq.learn.concepts.candidates import Candidates
from prereq.learn.concepts.models import Columns
from prereq.learn.concepts.vocabulary import Vocabulary
from prereq.learn.concepts.word_features import word_features

# One use with such a cue says much, so they are counted too. The other cues are habits, and are only taken as shares.
_COUNTED = """
    defines named introduced renamed conditional subject defined_in_general defined_of glossed labelled abbreviated
    in_title within_title is_title in_subheading is_line emphasised in_summary whole noun_phrase after_called
"""
_AT_FIRST = "whole noun_phrase defines emphasised within_title in_prose in_definition in_classification in_example"
_NEAR = 150  # tokens
_EARLY = 3  # uses


def term_features(found: Candidates, known: Vocabulary) -> Columns:
    """All but the `definition_features`."""
    prose, count = found.prose, found.count
    columns: Columns = {"count": count, "words": np.array(list(map(len, found.keys)))}
    columns |= {name: found.total(found.cues[name]) for name in _COUNTED.split()}
    columns |= {f"share_{name}": found.total(flags) / count for name, flags in found.cues.items()}
    columns |= {f"at_first_{name}": found.cues[name][found.bounds[:-1]] for name in _AT_FIRST.split()}
    columns |= _spread(found) | _nesting(found) | _emphasis(found) | _neighbours(found) | _arrival(found)
    columns |= word_features(found, known) | known.features(found.keys, found.total(found.cues["noun_phrase"]))
    of_volume = {
        "tokens": len(prose),
        "has_text": prose.in_title.mean() < 0.5,
        "has_case": (prose.is_capitalised & ~prose.starts_sentence).mean() > 0.005,
        "is_spoken": prose.one_of("i okay ok uh um yeah i'm we're it's that's").mean() > 0.01,
        "definitions_per_token": found.cues["named"].sum() / len(prose),
    }
    return columns | {
        "density": count / len(prose),
        "cohesion": count / columns["lowest_count"],
        "special": np.log10(count / len(prose)) - columns["lowest_frequency"],
        # A person or a place, and a part of some other thing, as in "the signal's spectrum".
        "is_proper": (columns["last_capitalised"] > 0.4) * (1 - columns["share_after_the"] - columns["share_after_a"]),
        "is_owned": columns["has_possessive"] & (columns["first_capitalised"] < 0.3),
        **{name: np.full(len(found), _coarse(value)) for name, value in of_volume.items()},
    }


def definition_features(found: Candidates, merit: NDArray[np.float64]) -> Columns:
    """A term is defined where it first comes, and is then used. What a book only assumes is never defined.

    `merit` is the log-odds that each use is a definition.
    """
    first, best, sentence = found.bounds[:-1], found.highest(merit), found.prose.sentence[found.start]
    rank = np.arange(len(merit)) - first[found.candidate]
    before_best = -found.highest(np.where(merit == best[found.candidate], -rank, -len(rank)))
    distance = found.start - found.start[first + before_best][found.candidate]
    chance = expit(merit)
    rival = _highest(sentence, chance, len(found.prose.sentence_bounds))[sentence]
    return {
        "best_merit": best,
        "first_merit": merit[first],
        "early_merit": found.highest(chance * (rank < _EARLY)),
        "mean_merit": found.total(merit) / found.count,
        "total_merit": found.total(chance),
        "relative_merit": best - np.quantile(best, 0.95),
        "best_of_its_sentence": found.highest(chance * (chance == rival)),
        "uses_before_best": before_best,
        "share_before_best": before_best / found.count,
        "uses_after_best": found.total((distance > 0) & (distance < _NEAR)),
    }


def _coarse(value: float) -> float:
    """The nearest power of three. Finer figures would let the trees tell one book that they learn from from another."""
    return 3.0 ** round(np.log(value) / np.log(3)) if value else 0


def _arrival(found: Candidates) -> Columns:
    """A term often arrives with words that are new to the book, and its section dwells on it."""
    prose, first = found.prose, found.bounds[:-1]
    is_new = np.zeros(len(prose), bool)
    is_new[np.unique(prose.scan.stems.numbers, return_index=True)[1]] = True
    sentence, passage = prose.sentence[found.start[first]], prose.passage[found.start]
    return {
        "first_word_is_new": is_new[found.start[first]],
        "last_word_is_new": is_new[found.end[first] - 1],
        "new_words_beside_first": np.bincount(prose.sentence, is_new & prose.is_content)[sentence],
        "first_sentence_length": np.diff(prose.sentence_bounds)[sentence],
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
    prose, count = found.prose, found.count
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
    """A whole phrase has many different words beside it."""
    count, stems, columns = found.count, found.prose.scan.stems, {}
    before, after = found.start - 1, np.minimum(found.end, len(found.prose) - 1)
    for name, place in {"before": before, "after": after}.items():
        pairs, times = np.unique(found.candidate * len(stems.vocabulary) + stems.numbers[place], return_counts=True)
        columns[f"variety_{name}"] = np.bincount(pairs // len(stems.vocabulary)) / count
        columns[f"commonest_{name}"] = _highest(pairs // len(stems.vocabulary), times, len(found)) / count
    return columns


def _nesting(found: Candidates) -> Columns:
    """A fragment keeps the same neighbour. A term heads longer terms, as "force" heads "normal force"."""
    number = {key: place for place, key in enumerate(found.keys)}
    count, defined = found.count, found.total(found.cues["defines"] | found.cues["emphasised"])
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
            f"{side}_of_defined": np.bincount(inner, defined[outer] > 0, len(found)),
            f"{side}_share": _highest(inner, count[outer], len(found)) / count,
            f"defined_{side}": _highest(outer, defined[inner], len(found)),
        }
    return columns


def _highest(group: NDArray[np.int64], values: NDArray, size: int) -> NDArray[np.float64]:
    highest = np.zeros(size)
    np.maximum.at(highest, group, values)
    return highest
