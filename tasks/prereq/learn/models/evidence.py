"""What a model learns from, as arrays. Items are numbered by their place in `Items.names`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from prereq.core.pairs import LEVELS, Floats, Labels, Level, Pairs

if TYPE_CHECKING:
    from prereq.text.tokens import Tokens


@dataclass(frozen=True)
class Items:
    names: list[str]
    titles: list[str]  # a concept's name; a resource's title, or its name where it has none
    texts: list[str]  # description, transcript or body; "" where there is none
    aliases: list[list[str]]
    taxonomy: list[tuple[str, ...]]  # subject, grade, chapter, topic, subtopic; "" where unknown
    series: NDArray[np.int64]  # the book or course that orders the item; -1 for none
    position: Floats  # from `ranks`
    stage: Floats | None = None  # the grade as a number; NaN where unknown
    confidence: Floats | None = None  # that a proposed concept is one; 1 for any other item

    def __len__(self) -> int:
        return len(self.names)

    @property
    def stages(self) -> Floats:
        return np.full(len(self), np.nan) if self.stage is None else self.stage

    @property
    def confidences(self) -> Floats:
        return np.ones(len(self)) if self.confidence is None else self.confidence

    @cached_property
    def tokens(self) -> "Tokens":
        """The words of the texts, read once for every model."""
        from prereq.text.tokens import Tokens  # here, so that the numeric cores need no pyarrow

        return Tokens.read(self.texts)

    def take(self, chosen: NDArray[np.int64]) -> "Items":
        def of(column: list) -> list:
            return [column[item] for item in chosen]

        lists = of(self.names), of(self.titles), of(self.texts), of(self.aliases), of(self.taxonomy)
        return Items(*lists, self.series[chosen], self.position[chosen], self.stages[chosen], self.confidences[chosen])


def ranks(series: NDArray[np.int64], position: Floats) -> Floats:
    """Each item's rank within its series, or NaN. Ranks make pages, weeks and lecture numbers comparable."""
    placed = (series >= 0) & np.isfinite(position)
    places, rank = np.unique(np.column_stack([series, position])[placed], axis=0, return_inverse=True)
    found = np.full(len(series), np.nan)
    found[placed] = rank.ravel() - np.searchsorted(places[:, 0], series[placed])
    return found


@dataclass(frozen=True)
class Coverings:
    """The (resource, concept) pairs that a mention or a pin links."""

    pairs: Pairs = field(default_factory=lambda: np.zeros((0, 2), np.int64))
    mentions: NDArray[np.int64] = field(default_factory=lambda: np.zeros(0, np.int64))
    teaches: Floats = field(default_factory=lambda: np.zeros(0))
    rank: Floats = field(default_factory=lambda: np.zeros(0))  # among the concept's lessons; NaN if it is none
    offset: NDArray[np.int64] = field(default_factory=lambda: np.zeros(0, np.int64))  # of the explanation, in the text

    def where(self, keep: NDArray) -> "Coverings":
        return Coverings(self.pairs[keep], self.mentions[keep], self.teaches[keep], self.rank[keep], self.offset[keep])

    def among(self, column: int, chosen: NDArray[np.int64]) -> "Coverings":
        """Only those of the chosen resources (column 0) or concepts (1), which are in order, numbered afresh."""
        kept = self.where(np.isin(self.pairs[:, column], chosen))
        kept.pairs[:, column] = np.searchsorted(chosen, kept.pairs[:, column])
        return kept


@dataclass(frozen=True)
class Clicks:
    """Click features of concept pairs. A pair with no row had no navigation above the privacy floor."""

    pairs: Pairs
    values: Floats  # shape (len(pairs), len(columns))
    columns: list[str]
    has_article: NDArray[np.bool_]  # per concept


def _no_items() -> NDArray[np.int64]:
    return np.zeros(0, np.int64)


@dataclass(frozen=True)
class Evidence:
    items: Mapping[Level, Items]
    labels: Mapping[Level, Labels]
    containment: Labels  # its pairs are resource, concept
    clicks: Clicks | None = None
    wanted: tuple[Level, ...] = LEVELS  # the levels to fit. The other one is still evidence
    coverings: Coverings = field(default_factory=Coverings)
    approved: NDArray[np.int64] = field(default_factory=_no_items)  # concepts whose given 1s are their whole list
    added: NDArray[np.int64] = field(default_factory=_no_items)  # concepts that a teacher added, with no description

    def is_approved(self, level: Level) -> NDArray[np.bool_]:
        return np.isin(np.arange(len(self.items[level])), self.approved) & (level == "concept")


@dataclass(frozen=True)
class Fitted:
    """A model fitted at one level."""

    # Probabilities for pairs like the given labels; where those are all 1, for all pairs.
    score: Callable[[Pairs], Floats]
    # Probabilities calibrated for all pairs. Without it, training corrects `score` for the class ratio.
    overall: Callable[[Pairs], Floats] | None = None
    # The same model told of more labels, where that is much cheaper than fitting again.
    updated: Callable[[Evidence], "Fitted"] | None = None
    note: str = ""
    importances: Mapping[str, float] = field(default_factory=dict)
    chunk: int = 300_000  # the most pairs to ask about in one call, which bounds the model's memory
    direct: Callable[[Pairs], Floats] | None = None  # probabilities that the pairs are direct edges
    likely: Pairs | None = None  # pairs that the model wants among the candidates
    unlabelled: Callable[[Pairs], Floats] | None = None  # `overall` as it would be with no label at this level
    reasons: Callable[[Pairs], list[str | None]] | None = None  # what the reference curriculum has to say for each


# What a model's `fit(evidence, settings)` returns: per wanted level, the fitted model or why there is none.
Outcome = dict[Level, Fitted | str]
