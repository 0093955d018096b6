"""A volume's tokens, with what can be seen of each: its spelling, its type style and its sentence."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from prereq.learn.concepts.volumes import Passage
from prereq.text.lexicon import lexicon
from prereq.text.scan import Key, Scan
from prereq.text.stop_words import is_content, is_grammar

Flags = NDArray[np.bool_]
Places = NDArray[np.int64]  # of tokens, counted from the start of the volume

STYLES = ("bold", "italic", "font")
_ABBREVIATIONS = "e.g i.e eg ie eq eqs fig figs etc vs cf dr mr mrs st no sec ch approx"
_FOOTNOTE_MARK = re.compile(r"(?<=[a-z]{4})[\u00b9\u00b2\u00b3\u2070\u2074-\u2079]+")
TAGS = "NN NNS JJ VB VBZ VBD VBN VBG RB IN DT PRP MD CC TO WDT UH unknown number letter sign other".split()  # noqa: SIM905
NOUNS = "NN NNS unknown"
_ALIKE = {"NNP": "NN", "NNPS": "NNS", "JJR": "JJ", "JJS": "JJ", "VBP": "VB", "PRP$": "DT", "WP": "WDT", "WRB": "WDT"}
_CODE = re.compile(
    r"[a-z]+[+#*]+|\.?[a-z]{2,}(\.[a-z]{2,})*|[a-z]{2,}\d+[a-z+]*|\d[d]|[a-z]\d[a-z]\w*"
)  # "C++", "IPv6"
_LIST_MARKS = "a b c d e f i ii iii iv v vi vii viii 1 2 3 4 5 6 7 8 9"


class Prose:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self.passages = passages
        self._texts = [text for passage in passages for text in (passage.title, passage.text)]
        self.scan = Scan.of([_FOOTNOTE_MARK.sub(lambda mark: " " * len(mark[0]), text) for text in self._texts])
        self.text = self.scan.written.rows()  # the number of each token's text, where titles and bodies take turns
        self.passage, self.in_title = self.text // 2, self.text % 2 == 0
        self.lower = [token.lower().replace("\u2019", "'") for token in self.scan.written.vocabulary]

    def __len__(self) -> int:
        return len(self.passage)

    def where(self, test: Callable[[str], bool], *, lower: bool = True) -> Flags:
        """The tokens that pass a test."""
        vocabulary = self.lower if lower else self.scan.written.vocabulary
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

    def as_written(self, start: int, end: int) -> str:
        return self._texts[self.text[start]][self.scan.start[start] : self.scan.end[end - 1]]

    def quote(self, start: int, end: int) -> str:
        """Some tokens in one line."""
        return " ".join(self.as_written(start, end).split())

    def sentence_has(self, tokens: str) -> Flags:
        """For each sentence, whether one of the tokens is in it."""
        return np.bincount(self.sentence, self.one_of(tokens)) > 0

    def in_sentence_with(self, tokens: str) -> Flags:
        return self.sentence_has(tokens)[self.sentence]

    def soon_after(self, marks: Flags, reach: int) -> Flags:
        """The tokens that come soon after a mark, in its sentence."""
        return within(marks, reach, self.starts_sentence)

    def soon_before(self, marks: Flags, reach: int) -> Flags:
        return within(marks[::-1], reach, shifted(self.starts_sentence, -1)[::-1])[::-1]

    @cached_property
    def is_word(self) -> Flags:
        return self.where(lambda token: token[:2].strip(".").isalnum() or token[0].isalnum())

    @cached_property
    def tag(self) -> NDArray[np.int64]:
        """Each token's commonest part of speech, as a place in `TAGS`."""
        return np.array(list(map(_tag, self.lower)), np.int64)[self.scan.written.numbers]

    def tagged(self, tags: str) -> Flags:
        return np.isin(TAGS, tags.split())[self.tag]

    @cached_property
    def is_content(self) -> Flags:
        return self.where(
            lambda token: is_content(token) if token.isalpha() or "'" in token else bool(_CODE.fullmatch(token))
        )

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
    def is_spaced(self) -> Flags:
        """From the token before."""
        return self.scan.start != np.roll(self.scan.end, 1)

    @cached_property
    def is_slash(self) -> Flags:
        """One that joins two words, as in "TCP/IP"."""
        return self.one_of("/") & ~self.is_spaced & ~shifted(self.is_spaced, -1)

    @cached_property
    def starts_paragraph(self) -> Flags:
        """A line that begins in lower case is only wrapped."""
        starts_text = np.diff(self.text, prepend=-1) > 0
        return starts_text | (self.scan.starts_line & ~self.where(lambda token: token[0].islower(), lower=False))

    @cached_property
    def starts_sentence(self) -> Flags:
        is_spaced = self.is_spaced
        is_letter = self.where(lambda token: len(token) == 1 and token.isalpha())
        is_initial = is_letter & self.is_capitalised & self.follows(".") & shifted(is_letter, 2) & ~is_spaced  # "J.J."
        stops = self.one_of(". ? !") & ~self.follows(f"{_ABBREVIATIONS} , .") & ~shifted(is_initial, 1)
        stops |= shifted(stops, 1) & self.one_of(') " \u201d \u2019') & ~is_spaced
        is_symbol = is_letter | self.where(lambda token: token[0].isalpha() and not token[0].isascii())
        opens = self.is_capitalised | is_symbol | self.scan.starts_line | self.one_of('( " \u201c \u2018')
        is_item = shifted(self.starts_paragraph & self.begins("(", _LIST_MARKS, ")"), 3) & self.is_capitalised
        is_item |= self.follows("\u2022 \u25aa \u25cf")
        after_formula = self.scan.starts_line & is_symbol & self.follows(")")
        return self.starts_paragraph | (shifted(stops, 1) & is_spaced & opens) | is_item | after_formula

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
        offsets = origins[self.text] + self.scan.start + self.where(lambda token: token[0] == "." != token)  # ".NET"
        steps = {style: np.zeros(len(self) + 1, np.int64) for style in STYLES}
        for origin, passage in zip(origins[1::2], self.passages, strict=True):
            for span in passage.emphasis:
                start, end = offsets.searchsorted([origin + span["start"], origin + span["end"]])
                steps[span["style"]][start] += 1
                steps[span["style"]][end] -= 1
        return {style: (step.cumsum()[:-1] > 0) & self.is_word for style, step in steps.items()}


def _tag(token: str) -> int:
    if len(token) == 1 and token not in "ai":
        return TAGS.index("letter" if token.isalpha() else "number" if token.isdigit() else "sign")
    tag = "number" if token[0].isdigit() else lexicon().get(token, "unknown")
    tag = _ALIKE.get(tag, tag)
    return TAGS.index(tag if tag in TAGS else "other")


def shifted(flags: Flags, by: int) -> Flags:
    """Each token gets the flag of the one `by` places before it."""
    moved = np.roll(flags, by)
    moved[slice(0, by) if by >= 0 else slice(by, None)] = False
    return moved


def within(marks: Flags, reach: int, stops: Flags) -> Flags:
    """The marked tokens, and those up to `reach` after one with no stop between."""
    places = np.arange(len(marks))
    last_mark, last_stop = (np.maximum.accumulate(np.where(flags, places, -reach - 1)) for flags in (marks, stops))
    return (places - last_mark <= reach) & (last_mark >= last_stop)
