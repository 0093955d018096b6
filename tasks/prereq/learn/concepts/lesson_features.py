"""The evidence that a passage teaches a concept that it names, as columns for the lesson model."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from prereq.learn.concepts.cues import Cues
from prereq.learn.concepts.models import Columns, Definitions
from prereq.learn.concepts.prose import Prose
from prereq.learn.concepts.volumes import Volume
from prereq.text.mentions import Finder

_COUNTED = """
    whole named introduced renamed complement conditional subject defined defined_in_general defined_of is_defined
    glossed labelled abbreviated bracketed after_example listed in_title within_title is_title in_subheading is_line
    after_called after_term bold italic font emphasised opens_sentence in_prose in_definition in_question in_address
    in_example with_numbers after_a plural named_later defined_as stated apposed defines noun_phrase in_story
    in_preview in_reminder in_classification
"""
_COMPARED = """
    count whole after_called density defines within_title is_title in_subheading emphasis_worth burst merit total_merit
"""
_OPENINGS = "introduction overview preview prelude welcome why"
_TWO_MINUTES = 300  # tokens of speech
_LEAD_IN = 150  # tokens
_AS_A_DEFINITION = 6  # mentions in a row that mark the start as surely
_GOOD_ENOUGH = 0.5  # of the best mention's merit, for an earlier one to be the start


class Coverage:
    """The mentions in a volume, grouped into pairs of a concept and a passage, by concept and then in reading order."""

    def __init__(self, volume: Volume, finder: Finder) -> None:
        self.prose = prose = Prose([passage for passage in volume if passage.resource is not None])
        found = finder.locate_tokens(prose.scan)
        order = np.argsort(found.item, kind="stable")
        self.start, self.end, item = found.start[order], found.end[order], found.item[order]
        passage = prose.passage[self.start]
        self._first, self.pair = _runs(item, passage)
        self.concept, self.passage = item[self._first], passage[self._first]
        self.mentions = np.bincount(self.pair)
        _, series = np.unique([passage.series for passage in prose.passages], return_inverse=True)
        # A group is the pairs of one concept in one book or course.
        self._first_pair, self._group = _runs(self.concept, series[self.passage])

    def __len__(self) -> int:
        return len(self.concept)

    def features(self, definitions: Definitions) -> Columns:
        prose, merit = self.prose, expit(definitions.merit(self._cues))
        starts = np.searchsorted(prose.passage, np.arange(len(prose.passages) + 1))
        length = np.diff(starts)[self.passage]
        title = np.bincount(prose.passage, prose.in_title & prose.is_content)[self.passage]
        is_new, named = np.diff(self._group, prepend=-1) > 0, np.bincount(self.passage)[self.passage]
        columns: Columns = {name: np.bincount(self.pair, self._cues[name]) for name in _COUNTED.split()}
        columns |= {
            "count": self.mentions,
            "length": length,
            "density": self.mentions / length,
            "title_share": columns["within_title"] * (self.end - self.start)[self._first] / title.clip(min=1),
            "first_place": (self.start[self._first] - starts[self.passage]) / length,
            "total_merit": np.bincount(self.pair, merit),
            # A preview is short, and names in passing many things that no earlier passage has.
            "new_concepts_per_token": np.bincount(self.passage, is_new)[self.passage] / length,
            "looks_ahead": np.bincount(prose.passage, prose.one_of("will we'll you'll chapter"))[self.passage] / length,
            "is_introduction": np.bincount(prose.passage, prose.in_title & prose.one_of(_OPENINGS))[self.passage] > 0,
            "share_in_passing": np.bincount(self.passage, self.mentions == 1)[self.passage] / named,
            "emphasis_worth": self._highest(self._reader.emphasis_worth(self._cues)),
            "burst": self._highest(self._ahead),
            "merit": self._highest(merit),
            "first_merit": merit[self._first],
        }
        for name in _COMPARED.split():
            values = columns[name]
            best = self.best_in_series(values)
            columns |= {f"best_{name}": best, f"relative_{name}": values / best.clip(min=1e-6)}
        columns["share"] = self.mentions / self.total_in_series(self.mentions)
        columns["passages"] = self.total_in_series(np.ones(len(self)))
        return columns | self._order(columns)

    def best_in_series(self, values: NDArray) -> NDArray[np.float64]:
        return np.maximum.reduceat(values, self._first_pair)[self._group]

    def total_in_series(self, values: NDArray) -> NDArray[np.float64]:
        return np.bincount(self._group, values).astype(np.float64)[self._group]

    def offsets(self) -> NDArray[np.int64]:
        """Where each pair's explanation starts: the sentence that leads in to its best definition or thickest use."""
        prose, cues = self.prose, self._cues
        is_printed = np.array([bool(passage.page_starts) for passage in prose.passages])[self.passage]
        marks = cues["defines"] | cues["emphasised"] | cues["in_subheading"]
        merit = marks + self._ahead.clip(max=10) / _AS_A_DEFINITION
        merit[cues["within_title"]] = -1
        is_good = (merit >= self._highest(merit)[self.pair] * _GOOD_ENOUGH) | (self._highest(merit) < 0)[self.pair]
        # A reader can skim, and is lost if sent to a page after the one that brings in the term.
        is_good |= is_printed[self.pair] & cues["in_prose"] & ~cues["in_preview"]
        best = np.lexsort((~is_good, self.pair))[self._first]
        lead = np.searchsorted(self._place, self._place[best] - _LEAD_IN)
        lead = np.minimum(
            np.maximum(lead, self._first + np.bincount(self.pair, cues["within_title"]).astype(int)), best
        )
        opening = prose.sentence_bounds[prose.sentence[self.start[lead]]]
        # Speech may have no full stops at all.
        offset = prose.scan.start[np.where(self.start[lead] - opening < _LEAD_IN, opening, self.start[lead])]
        is_all_about_it = is_printed & self._highest(cues["is_title"])
        return np.where(is_all_about_it | cues["within_title"][best], 0, offset)

    def quotable(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The pair and offset of each mention in running prose, or of those in the text where a pair has none."""
        cues = self._cues
        in_prose = cues["in_prose"] | cues["named"]
        kept = ~cues["within_title"] & (in_prose | ~self._highest(in_prose)[self.pair])
        return self.pair[kept], self.prose.scan.start[self.start[kept]]

    def _order(self, columns: Columns) -> Columns:
        """A concept is taught where its use begins in earnest."""

        def earlier(values: NDArray) -> NDArray[np.float64]:
            before = np.cumsum(values) - values
            return before - before[self._first_pair][self._group]

        count = self.mentions
        is_followed = np.r_[(np.diff(self._group) == 0) & (np.diff(self.passage) == 1), False]
        ordered = {
            "passages_before": earlier(np.ones(len(self))),
            "count_before": earlier(count),
            "share_before": earlier(count) / self.total_in_series(count),
            "count_against_before": count / (earlier(count) + 1),
            "definitions_before": earlier(columns["defines"] > 0),
            "emphasised_before": earlier(columns["emphasised"]),
            "explanations_before": earlier(columns["relative_merit"] > 0.8),
            "titles_before": earlier(columns["within_title"]),
            "titles_after": self.total_in_series(columns["within_title"]) - earlier(columns["within_title"]),
            "merit_before": earlier(columns["merit"]),
            "place_in_book": self.passage / len(self.prose.passages),
            "count_in_next": np.roll(count, -1) * is_followed,
            "count_in_previous": np.roll(count * is_followed, 1),
        }
        has_order = np.array([passage.position is not None for passage in self.prose.passages])[self.passage]
        return {name: np.where(has_order, values, np.nan) for name, values in ordered.items()}

    def _highest(self, values: NDArray) -> NDArray:
        return np.maximum.reduceat(values, self._first)

    @cached_property
    def _reader(self) -> Cues:
        return Cues(self.prose)

    @cached_property
    def _cues(self) -> Columns:
        return self._reader.of(self.start, self.end)

    @cached_property
    def _place(self) -> NDArray[np.int64]:
        """Rises through the mentions, with a wide gap between pairs."""
        return self.pair * (len(self.prose) + _TWO_MINUTES) + self.start

    @cached_property
    def _ahead(self) -> NDArray[np.int64]:
        return np.searchsorted(self._place, self._place + _TWO_MINUTES) - np.arange(len(self.start))


def _runs(one: NDArray, other: NDArray) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Where each run of equal rows starts, and the run of each row."""
    is_first = (np.diff(one, prepend=-1) != 0) | (np.diff(other, prepend=-1) != 0)
    return np.flatnonzero(is_first), is_first.cumsum() - 1
