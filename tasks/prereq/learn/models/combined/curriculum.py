"""What the reference curriculum says of a pair, through the entries that its two items match."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from prereq.core.pairs import Pairs
from prereq.core.reach import values_at
from prereq.learn.curriculum.matching import Matches
from prereq.learn.curriculum.reference import Entry, entries_named
from prereq.learn.models.combined.matrices import Columns, PairSet, Table, off_diagonal, scaled, shares, strongest

_HALF_SURE, _SPREAD = 0.68, 0.06  # the fit at which a match counts half, and how fast that changes
_FOUNDATIONS = 24  # entries


@dataclass(frozen=True)
class Ancestry:
    """A row per item and a column per entry. A row fades to nothing where the curriculum does not cover the item."""

    sharp: csr_array  # which entry it is
    wide: csr_array  # which entries it is like
    just_behind: csr_array  # what its entry rests on, counting less with each step
    behind: csr_array  # what the entries like it rest on
    foundations: csr_array  # the least common of those, as shares
    traits: Columns
    matches: Matches

    def reasons(self, titles: list[str], pairs: Pairs) -> list[str | None]:
        """For a pair whose items are entries by their own names and in the senses meant, if one rests on the other."""
        reference, wide = self.matches.curriculum, self.matches.wide
        senses = {
            item: sorted(
                set(entries_named(titles[item])).intersection(
                    wide.indices[wide.indptr[item] : wide.indptr[item + 1]].tolist()
                )
            )
            for item in np.unique(pairs).tolist()
        }
        options = [
            (row, one, other)
            for row, (first, second) in enumerate(pairs.tolist())
            for one in senses[first]
            for other in senses[second]
        ]
        rows, one, other = np.array(options, np.int64).reshape(-1, 3).T
        hops = values_at(reference.hops, np.column_stack([other, one]))
        found: list[str | None] = [None] * len(pairs)
        for at in np.argsort(-hops, kind="stable")[: np.count_nonzero(hops)]:  # the shortest chain is written last
            found[rows[at]] = _reason(reference.entries[one[at]], reference.entries[other[at]], hops[at])
        return found

    def likely_pairs(self, count: int) -> csr_array:
        """For each row's item, those that its entry most directly rests on."""
        main = strongest(csr_array(strongest(self.sharp, 2).T), count)
        return strongest(off_diagonal(csr_array(strongest(self.just_behind, 16) @ main)), count)


def ancestry(matches: Matches) -> Ancestry:
    hops, sure = matches.curriculum.hops, expit((matches.fit - _HALF_SURE) / _SPREAD)
    sharp, wide = scaled(matches.sharp, rows=sure), scaled(matches.wide, rows=sure)
    reach = hops.sign().astype(np.float32)
    dependents, prerequisites = np.log1p(reach.sum(axis=0)), np.log1p(reach.sum(axis=1))
    behind = wide @ reach
    traits = {
        "curriculum stage": matches.wide @ matches.curriculum.stages / 3,
        "curriculum dependents": matches.wide @ dependents / 2,
        "curriculum prerequisites": matches.wide @ prerequisites,
        "curriculum dependents here": np.log(matches.sharp @ behind.mean(axis=0) + 0.005),
    }
    traits = {name: sure * (values - np.average(values, weights=sure)) for name, values in traits.items()}
    rare = strongest(scaled(sharp @ reach + sharp, columns=np.log(len(dependents)) - dependents), _FOUNDATIONS)
    foundations = scaled(shares(rare), rows=sure)
    return Ancestry(
        sharp,
        wide,
        sharp @ matches.curriculum.nearness,
        behind,
        foundations,
        traits | {"curriculum fit": sure},
        matches,
    )


def curriculum_features(found: Ancestry, pairs: PairSet) -> Table:
    backwards = {
        "curriculum short chain": pairs.dots(found.just_behind, found.sharp),
        "curriculum chain": pairs.dots(found.behind, found.wide),
        "curriculum foundations": pairs.dots(found.behind + found.wide, found.foundations),
    }
    directed = {name: values[pairs.reverse] for name, values in backwards.items()}
    return Table(pairs, {}, directed, dict(found.traits))


def _reason(first: Entry, second: Entry, hops: int) -> str:
    distance = "directly" if hops == 1 else f"{hops} steps"
    return f'in {second.subject.replace("-", " ")}, "{first.name}" comes {distance} before "{second.name}"'
