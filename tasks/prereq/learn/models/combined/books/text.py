"""A subject's resources as one running text, and where each concept stands in it. Places count characters."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from prereq.core.pairs import Floats
from prereq.learn.models.combined.books.subjects import Subject
from prereq.learn.models.combined.lessons import main_lessons
from prereq.text.mentions import Finder

Numbers = NDArray[np.int64]

_PAGE = 2_500
_BURST = 6  # mentions on one page, which show that a concept is the topic there
_DEFINITION = 240


class Text:
    def __init__(self, subject: Subject) -> None:
        self.subject, self.size = subject, len(subject.concepts)
        concepts, texts = subject.concepts, subject.resources.texts
        self.whole = "\n".join(texts)
        starts = np.cumsum([0, *(len(text) + 1 for text in texts)])
        self.spellings = [[title, *aliases] for title, aliases in zip(concepts.titles, concepts.aliases, strict=True)]
        self.finder = Finder(self.spellings)

        # A value for each mention, in reading order.
        self.section, self.concept, start, end = self.finder.locate(texts)
        self.start, self.end = starts[self.section] + start, starts[self.section] + end
        self._by_concept = np.argsort(self.concept, kind="stable")
        self.counts = np.bincount(self.concept, minlength=self.size)
        self._firsts = self.counts.cumsum() - self.counts
        self.nth = np.argsort(self._by_concept) - self._firsts[self.concept]

        # A value for each lesson. A concept has one for each grade that teaches it.
        self.lessons = main_lessons(subject.coverings, subject.resources)
        self.lesson_section, self.lesson_concept = self.lessons.pairs.T
        self.lesson_start = starts[self.lesson_section] + self.lessons.offset
        self.first_lesson = np.searchsorted(self.lesson_concept, np.arange(self.size))
        self.taught_at = self.lesson_start[self.first_lesson]

    @cached_property
    def definitions(self) -> list[str]:
        """Each concept's description, or else how its lesson opens."""
        described = zip(self.subject.concepts.texts, self.taught_at, strict=True)
        return [text or self.whole[start : start + _DEFINITION] for text, start in described]

    @cached_property
    def landmarks(self) -> dict[str, Numbers]:
        """Several guesses at where each concept enters, since any one of them can be wrong."""
        places = {"lesson": self.taught_at, "first mention": self._mention_at(0), "first burst": self._first_burst()}
        places |= {"early mentions": self._mention_at(0.15), "middle mention": self._mention_at(0.5)}
        guesses = [places[name] for name in ("lesson", "first burst", "early mentions")]
        return places | {"entry": np.median(guesses, axis=0).astype(np.int64)}

    @cached_property
    def most_on_a_page(self) -> Numbers:
        most = np.zeros(self.size, np.int64)
        np.maximum.at(most, self.concept, self._on_next_page)
        return most

    def around(self, concept: Numbers, place: Numbers, span: tuple[int, int], half: int, weight: Floats) -> csr_array:
        """Each concept's row counts the mentions within `span` of its places. One `half` away counts half."""
        first, last = (np.searchsorted(self.start, place + edge) for edge in span)
        anchor = np.arange(len(place)).repeat(last - first)
        mention = np.arange(len(anchor)) + (last - (last - first).cumsum())[anchor]
        values = weight[anchor] / (1 + ((self.start[mention] - place[anchor]) / half) ** 2)
        return csr_array((values, (concept[anchor], self.concept[mention])), (self.size, self.size), np.float32)

    def within(self, window: Numbers, counted: NDArray[np.bool_] | float = 1.0) -> csr_array:
        """A row for each window that has a mention, with 1 for its concepts. `window` has a number per mention."""
        windows, row = np.unique(window, return_inverse=True)
        values = np.full(len(row), counted, np.float32)
        return csr_array((values, (row, self.concept)), (len(windows), self.size)).sign()

    def share_of_mentions(self, holds: NDArray[np.bool_] | list[bool]) -> Floats:
        return np.bincount(self.concept, holds, self.size) / (self.counts + 1)

    def _mention_at(self, quantile: float) -> Numbers:
        places, named = self.taught_at.copy(), self.counts > 0
        nth = (quantile * (self.counts[named] - 1)).astype(np.int64)
        places[named] = self.start[self._by_concept[self._firsts[named] + nth]]
        return places

    @cached_property
    def _on_next_page(self) -> Numbers:
        """For each mention, how many of its concept there are on the page that it starts."""
        codes = self.concept << 40 | self.start
        ordered = codes[self._by_concept]
        return np.searchsorted(ordered, codes + _PAGE) - np.searchsorted(ordered, codes)

    def _first_burst(self) -> Numbers:
        is_burst = self._on_next_page >= np.minimum(self.most_on_a_page[self.concept] / 2, _BURST)
        named, first = np.unique(self.concept[is_burst], return_index=True)
        places = self.taught_at.copy()
        places[named] = self.start[is_burst][first]
        return places
