"""A volume's tokens, with what can be seen of each: its spelling, its type style and its sentence."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from prereq.learn.concepts.volumes import Passage
from prereq.text.scan import Key, Scan
from prereq.text.stop_words import is_content, is_grammar

Flags = NDArray[np.bool_]
Places = NDArray[np.int64]  # of tokens, counted from the start of the volume

STYLES = ("bold", "italic", "font")
_ABBREVIATIONS = "e g i eg ie eq eqs fig figs etc vs cf dr mr mrs st no sec ch approx"


class Prose:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self.passages = passages
        self._texts = [text for passage in passages for text in (passage.title, passage.text)]
        self.scan = Scan.of(self._texts)
        self._row = self.scan.written.rows()
        self.passage, self.in_title = self._row // 2, self._row % 2 == 0
        self._lower = [token.lower().replace("\u2019", "'") for token in self.scan.written.vocabulary]

    def __len__(self) -> int:
        return len(self.passage)

    def where(self, test: Callable[[str], bool], *, lower: bool = True) -> Flags:
        """The tokens that pass a test."""
        vocabulary = self._lower if lower else self.scan.written.vocabulary
        return np.fromiter(map(test, vocabulary), bool, len(vocabulary))[self.scan.written.numbers]

    def one_of(self, tokens: str) -> Flags:
        return self.where(frozenset(tokens.split()).__contains__)

    def begins(self, *slots: str) -> Flags:
        """Where a phrase begins. Each slot lists the tokens that may fill it."""
        return np.logical_and.reduce([shifted(self.one_of(slot), -place) for place, slot in enumerate(slots)])

    def follows(self, *slots: str) -> Flags:
        """The token just after such a phrase."""
        return shifted(self.begins(*slots), len(slots))

    def key(self, start: int, end: int) -> Key:
        stems = self.scan.stems
        return tuple(stems.vocabulary[number] for number in stems.numbers[start:end].tolist())

    def quote(self, start: int, end: int) -> str:
        """Some tokens as they are written."""
        return " ".join(self._texts[self._row[start]][self.scan.start[start] : self.scan.end[end - 1]].split())

    @cached_property
    def is_word(self) -> Flags:
        return self.where(lambda token: token[0].isalnum())

    @cached_property
    def is_content(self) -> Flags:
        return self.where(is_content)

    @cached_property
    def is_grammar(self) -> Flags:
        return self.where(is_grammar)

    @cached_property
    def is_article(self) -> Flags:
        return self.one_of("a an the")

    @cached_property
    def is_capitalised(self) -> Flags:
        return self.where(lambda token: token[0].isupper(), lower=False)

    @cached_property
    def starts_paragraph(self) -> Flags:
        """A line that begins in lower case is only wrapped."""
        starts_text = np.diff(self._row, prepend=-1) > 0
        return starts_text | (self.scan.starts_line & ~self.where(lambda token: token[0].islower(), lower=False))

    @cached_property
    def starts_sentence(self) -> Flags:
        is_spaced = self.scan.start > np.roll(self.scan.end, 1)
        stops = self.one_of(". ? !") & ~self.follows(_ABBREVIATIONS)
        stops |= shifted(stops, 1) & self.one_of(') " \u201d \u2019') & ~is_spaced
        opens = self.is_capitalised | self.one_of('( " \u201c \u2018')
        return self.starts_paragraph | (shifted(stops, 1) & is_spaced & opens) | self.follows("\u2022 \u25aa \u25cf")

    @cached_property
    def sentence(self) -> Places:
        """The number of each token's sentence."""
        return self.starts_sentence.cumsum() - 1

    @cached_property
    def sentence_bounds(self) -> Places:
        """Where each sentence starts, and last where they all end."""
        return np.r_[np.flatnonzero(self.starts_sentence), len(self)]

    @cached_property
    def plainness(self) -> NDArray[np.float64]:
        """The share of each sentence that is words and ordinary punctuation, not symbols or numbers."""
        is_plain = self.where(lambda token: len(token) > 1 and token[:2].isalpha() and token.isascii())
        is_plain |= self.is_content | self.one_of("a , . ;")
        return np.bincount(self.sentence, is_plain) / np.diff(self.sentence_bounds)

    @cached_property
    def styled(self) -> dict[str, Flags]:
        """The words that are set in each style."""
        origins = np.r_[0, np.cumsum([len(text) + 1 for text in self._texts])]
        offsets = origins[self._row] + self.scan.start
        steps = {style: np.zeros(len(self) + 1, np.int64) for style in STYLES}
        for origin, passage in zip(origins[1::2], self.passages, strict=True):
            for span in passage.emphasis:
                start, end = offsets.searchsorted([origin + span["start"], origin + span["end"]])
                steps[span["style"]][start] += 1
                steps[span["style"]][end] -= 1
        return {style: (step.cumsum()[:-1] > 0) & self.is_word for style, step in steps.items()}


def shifted(flags: Flags, by: int) -> Flags:
    """Each token gets the flag of the one `by` places before it."""
    moved = np.roll(flags, by)
    moved[slice(0, by) if by >= 0 else slice(by, None)] = False
    return moved
