"""Finds the phrases of a volume that could name a concept, and every use of each."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from prereq.learn.concepts.cues import Cues
from prereq.learn.concepts.prose import Flags, Places, Prose, shifted
from prereq.learn.concepts.vocabulary import Vocabulary
from prereq.text.mentions import Trie
from prereq.text.scan import Key

LONGEST = 6  # words
_LONGEST_PLAIN = 4  # with no "of" or the like inside
_LINKS = "of the and by in to per for"
_HASH_BASE = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Candidates:
    prose: Prose
    keys: list[Key]
    # The rest have one value for each use, in order of candidate and then of place.
    candidate: NDArray[np.int64]
    start: Places
    end: Places
    cues: dict[str, Flags]
    emphasis_worth: NDArray[np.float64]

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def bounds(self) -> NDArray[np.int64]:
        """Where each candidate's uses start, and last where they all end."""
        return np.searchsorted(self.candidate, np.arange(len(self) + 1))

    @cached_property
    def count(self) -> NDArray[np.int64]:
        return np.diff(self.bounds)

    def uses(self, candidate: int) -> slice:
        return slice(*self.bounds[candidate : candidate + 2])

    def total(self, values: NDArray) -> NDArray[np.float64]:
        return np.add.reduceat(values, self.bounds[:-1], dtype=np.float64)

    def highest(self, values: NDArray) -> NDArray[np.float64]:
        return np.maximum.reduceat(values, self.bounds[:-1])


def find_candidates(prose: Prose, known: Vocabulary, listed: Collection[Key] = ()) -> Candidates:
    """`listed` holds the terms of the book's own glossary and index."""
    reader = Cues(prose)
    marked = list(dict.fromkeys([*listed, *_emphasised(reader)]))
    vouched = [trie.find(prose.scan.stems) for trie in (known.trie, Trie(enumerate(marked), len(marked)))]
    spans = [*(np.array([found.start, found.end]) for found in vouched), *_phrases(prose)]
    start, end = np.hstack(spans)
    _, once = np.unique(start * (end - start).max(initial=0) + end, return_index=True)
    start, end, is_vouched = start[once], end[once], once < sum(len(found.start) for found in vouched)

    phrase = _numbered(prose, start, end)
    cues = reader.of(start, end)

    def ever(flags: Flags) -> Flags:
        return np.bincount(phrase, flags) > 0

    recurs = (np.bincount(phrase) > 1) & ever(cues["whole_left"]) & ever(cues["whole_right"]) & ever(cues["whole"])
    stands_out = ever(is_vouched | cues["introduces"] | cues["in_title"] | cues["is_line"])
    is_taught = ever(~cues["in_summary"])
    uses = np.flatnonzero(((recurs | stands_out) & is_taught)[phrase])
    uses = uses[np.argsort(phrase[uses], kind="stable")]
    _, first, candidate = np.unique(phrase[uses], return_index=True, return_inverse=True)
    start, end, cues = start[uses], end[uses], {name: flags[uses] for name, flags in cues.items()}
    keys = list(map(prose.key, start[first].tolist(), end[first].tolist()))
    return Candidates(prose, keys, candidate, start, end, cues, reader.emphasis_worth(cues))


def _phrases(prose: Prose) -> list[NDArray[np.int64]]:
    """Runs of words that begin and end as a name can, and cut no hyphenated word."""
    hyphen_before, hyphen_after = prose.scan.is_hyphenated, shifted(prose.scan.is_hyphenated, -1)
    is_term_word = prose.is_content | (prose.is_word & (hyphen_before | hyphen_after))
    is_term_word |= prose.where(lambda token: len(token) > 2 and token.isalpha()) & ~prose.is_grammar
    # After an article, even a word of grammar begins a name: "a while loop".
    is_keyword = shifted(prose.is_article, 1) & prose.one_of("for while if do else not or and")
    # As in "T cell", "vitamin D", "I/O" and "type 2 diabetes".
    is_letter = prose.tagged("letter") | (prose.one_of("a i") & ~prose.starts_sentence & ~prose.in_title)
    is_letter &= prose.is_capitalised
    is_digit = prose.one_of("0 1 2 3 4")
    opens = (is_term_word | is_keyword | is_letter) & ~hyphen_before
    closes = (is_term_word & prose.where(lambda token: not token.isdigit()) | is_letter) & ~hyphen_after
    is_link = (prose.one_of(_LINKS) | prose.is_slash | is_digit) & ~is_term_word
    goes_on = (is_term_word | is_link | is_letter) & ~prose.starts_paragraph

    spans, start = [], np.flatnonzero(opens)
    links = np.zeros(len(start), np.int64)
    for length in range(1, LONGEST + 1):
        fits = closes[start + length - 1] & (length - links <= _LONGEST_PLAIN) & (links <= 2)
        spans.append(np.array([start[fits], start[fits] + length]))
        longer = shifted(goes_on, -length)[start]
        start, links = start[longer], links[longer] + is_link[start[longer] + length]
    return spans


def _emphasised(reader: Cues) -> list[Key]:
    prose = reader.prose
    runs = [zip(*map(np.flatnonzero, ends), strict=True) for ends in reader.styled_runs.values()]
    spans = [(first, last + 1) for run in runs for first, last in run if last - first < LONGEST]
    return [prose.key(start, end) for start, end in spans if prose.is_content[start:end].any()]


def _numbered(prose: Prose, start: Places, end: Places) -> NDArray[np.int64]:
    """One number for all the spans that have the same stems."""
    stems = prose.scan.stems.numbers.astype(np.uint64) + np.uint64(1)
    hashes = np.zeros(len(start), np.uint64)
    for place in range((end - start).max(initial=0)):
        longer = np.flatnonzero(end - start > place)
        hashes[longer] = (hashes[longer] + stems[start[longer] + place]) * _HASH_BASE
    return np.unique(hashes, return_inverse=True)[1]
