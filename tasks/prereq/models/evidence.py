"""What a model learns from, as arrays. Items are numbered by their place in `Items.names`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from prereq.text.tokens import Tokens

Level = Literal["concept", "resource"]
LEVELS: tuple[Level, ...] = ("concept", "resource")
Pairs = NDArray[np.int64]  # shape (n, 2): prerequisite, dependent
Floats = NDArray[np.floating]


@dataclass(frozen=True)
class Items:
    names: list[str]
    titles: list[str]  # a concept's name; a resource's title, or its name where it has none
    texts: list[str]  # description, transcript or body; "" where there is none
    aliases: list[list[str]]
    taxonomy: list[tuple[str, ...]]  # subject, grade, chapter, topic, subtopic; "" where unknown
    series: NDArray[np.int64]  # the book or course that orders the item; -1 for none
    position: Floats  # from `ranks`

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def tokens(self) -> "Tokens":
        """The words of the texts, read once for every model."""
        from prereq.text.tokens import Tokens  # here, so that the numeric cores need no pyarrow

        return Tokens.read(self.texts)

    def take(self, chosen: NDArray[np.int64]) -> "Items":
        def of(column: list) -> list:
            return [column[item] for item in chosen]

        lists = of(self.names), of(self.titles), of(self.texts), of(self.aliases), of(self.taxonomy)
        return Items(*lists, self.series[chosen], self.position[chosen])


def ranks(series: NDArray[np.int64], position: Floats) -> Floats:
    """Each item's rank within its series, or NaN. Ranks make pages, weeks and lecture numbers comparable."""
    placed = (series >= 0) & np.isfinite(position)
    places, rank = np.unique(np.column_stack([series, position])[placed], axis=0, return_inverse=True)
    found = np.full(len(series), np.nan)
    found[placed] = rank.ravel() - np.searchsorted(places[:, 0], series[placed])
    return found


@dataclass(frozen=True)
class Labels:
    """Given labels and sampled negatives. Implied pairs are left out, since they depend on what is held out."""

    pairs: Pairs
    label: NDArray[np.int8]
    given: NDArray[np.bool_]  # False for a sampled negative

    def where(self, keep: NDArray[np.bool_]) -> "Labels":
        return Labels(self.pairs[keep], self.label[keep], self.given[keep])


@dataclass(frozen=True)
class Clicks:
    """Click features of concept pairs. A pair with no row had no navigation above the privacy floor."""

    pairs: Pairs
    values: Floats  # shape (len(pairs), len(columns))
    columns: list[str]
    has_article: NDArray[np.bool_]  # per concept


@dataclass(frozen=True)
class Evidence:
    items: Mapping[Level, Items]
    labels: Mapping[Level, Labels]
    containment: Labels  # its pairs are resource, concept
    clicks: Clicks | None = None
    wanted: tuple[Level, ...] = LEVELS  # the levels to fit. The other one is still evidence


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


# What a model's `fit(evidence, settings)` returns: per wanted level, the fitted model or why there is none.
Outcome = dict[Level, Fitted | str]
