"""Recognises a resource by its content, after a book is renamed, renumbered, revised or cut up differently.

An earlier text is known only by its sketch: see `text/shingles.py`.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from functools import cached_property
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from prereq.core.lake import Row
from prereq.resolve.matching import Matching
from prereq.text.names import fold
from prereq.text.shingles import shingles

_SAME = 0.5  # the Dice overlap at which two texts are one, whatever they are called
_REVISED = 0.2  # the same, for texts with one title
_INSIDE = 0.6  # the share of a text that another must hold to absorb it
_LEAST_INSIDE = 8  # shingles, since any text may hold a short phrase


class Edition:
    """The resources as they are now."""

    def __init__(self, resources: list[Row], sketches: list[Row]) -> None:
        self.rows = resources
        self.described = [  # what `identities` keeps of each
            {key: row[key] for key in ("title", "series", "chapter")} | sketch
            for row, sketch in zip(resources, sketches, strict=True)
        ]

    def match(self, identities: list[Row], rows: list[int]) -> Matching:
        """Which of these rows each earlier resource has become, from the surest sign to the least sure."""
        matching = Matching(identities, rows)
        matching.by_key(lambda old: [old["name"]], lambda row: [self.rows[row]["resource"]], self._is_unchanged)
        shares = {old["id"]: self._shares(old) for old in matching.unmatched()}
        repeated = _repeated(identities) | _repeated(self.described)
        self._by_content(matching, shares, repeated)

        def name(text: str, about: Row) -> list[Hashable]:
            # "3.1 Introduction" may now open another chapter.
            return [(fold(text), fold(about["chapter"] or "") if _heading(about) in repeated else "")]

        matching.by_key(
            lambda old: name(old["name"], old), lambda row: name(self.rows[row]["resource"], self.described[row])
        )
        matching.by_key(lambda old: map(fold, old["names"]), lambda row: map(fold, self.rows[row]["also_called"] or []))
        self._by_title(matching, repeated)
        for old in matching.unmatched():
            holders = [row for row, share in shares[old["id"]].items() if share >= _INSIDE]
            if len(holders) == 1 and old["shingles"] >= _LEAST_INSIDE:
                matching.absorbed[old["id"]] = holders[0]
        return matching

    def _is_unchanged(self, old: Row, row: int) -> bool:
        """A catalogue's names are chosen, so they are identity enough."""
        is_catalogued = self.rows[row]["kind"] == "listed" or (
            self.rows[row]["is_listed"] and old["origin"] != "section"
        )
        return bool(is_catalogued or old["sketch"] == self.described[row]["sketch"])

    def _by_content(self, matching: Matching, shares: dict[str, dict[int, float]], repeated: set[Hashable]) -> None:
        pairs = [
            (score, old["id"], row)
            for old in matching.unmatched()
            for row in shares[old["id"]]
            if (score := self._likeness(old, row, shares[old["id"]], repeated))
        ]
        undecided: set[Hashable] = set()
        for _, group in groupby(sorted(pairs, key=lambda pair: -pair[0]), key=lambda pair: pair[0]):
            free = [(id_, row) for _, id_, row in group if matching.is_free(id_, row) and not undecided & {id_, row}]
            undecided |= {end for end, ties in Counter(end for pair in free for end in pair).items() if ties > 1}
            for id_, row in free:
                if not undecided & {id_, row}:
                    matching.join(id_, row)

    def _likeness(self, old: Row, row: int, shares: dict[int, float], repeated: set[Hashable]) -> float:
        """The overlap, plus a little for each other sign. Zero if it is too small."""
        new, name, share = self.described[row], self.rows[row]["resource"], shares[row]
        overlap = 2 * min(share * old["shingles"], new["shingles"]) / (old["shingles"] + new["shingles"])
        same_title = fold(old["title"] or "") == fold(new["title"] or "")
        has_grown = old["name"] == name and share >= _INSIDE
        if overlap < (_REVISED if same_title else _SAME) and not has_grown:
            return 0
        # A revised book keeps its ids even if a copy of the old edition is filed beside it.
        is_in_place = old["name"] == name and (_heading(old) not in repeated or share == max(shares.values()))
        signs = [same_title, old["name"].partition(": ")[2] == name.partition(": ")[2], old["is_present"]]
        signs += [old["series"] == new["series"], old["chapter"] == new["chapter"]]
        return float(overlap + is_in_place + 0.02 * sum(signs))

    def _by_title(self, matching: Matching, repeated: set[Hashable]) -> None:
        """A rewritten section is still the only one of its title in its book, whatever the book is now called."""
        moves: dict[str, Counter[str]] = defaultdict(Counter)
        for row, old in matching.identity_of.items():
            moves[old["series"]][self.described[row]["series"]] += 1

        def key(about: Row, is_section: bool, book: Callable[[str], str]) -> list[Hashable]:
            return (
                [(book(about["series"]), fold(about["title"] or ""))]
                if is_section and _heading(about) not in repeated
                else []
            )

        def now_called(series: str) -> str:
            return moves[series].most_common(1)[0][0] if moves[series] else series

        matching.by_key(
            lambda old: key(old, old["origin"] == "section", now_called),
            lambda row: key(self.described[row], self.rows[row]["kind"] == "section", str),
        )

    def _shares(self, old: Row) -> dict[int, float]:
        """How much of the earlier text each resource holds."""
        if not old["sketch"]:
            return {}
        hashes, owners = self._index
        sketch = np.array(old["sketch"], np.int64)
        starts, ends = hashes.searchsorted(sketch, "left"), hashes.searchsorted(sketch, "right")
        hits = Counter(row for start, end in zip(starts, ends, strict=True) for row in owners[start:end].tolist())
        return {row: count / len(old["sketch"]) for row, count in sorted(hits.items())}

    @cached_property
    def _index(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        by_row = [shingles(row["text"]) for row in self.rows]
        hashes = np.concatenate([np.zeros(0, np.int64), *by_row])
        owners = np.arange(len(self.rows)).repeat([len(each) for each in by_row])
        order = np.argsort(hashes)
        return hashes[order], owners[order]


def _heading(about: Row) -> Hashable:
    return about["series"], fold(about["title"] or "")


def _repeated(resources: list[Row]) -> set[Hashable]:
    """The titles that a book uses more than once."""
    uses = Counter(_heading(about) for about in resources if about.get("is_present", True) and about["series"])
    return {heading for heading, times in uses.items() if times > 1}
