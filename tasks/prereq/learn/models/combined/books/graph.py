"""The second stage's view: the whole graph of likely direct prerequisites that the first stage gives."""

from scipy.sparse import csr_array

from prereq.core.pairs import Pairs
from prereq.core.reach import pairs_of
from prereq.learn.models.combined.books.features import Features
from prereq.learn.models.combined.matrices import (
    Columns,
    PairSet,
    Table,
    off_diagonal,
    ranks_within,
    scaled,
    shares,
    strongest,
)

_PARENTS, _ANCESTORS = 20, 48  # kept per concept
_DEPTH = 8


class Graph:
    """Each matrix has a row per dependent."""

    def __init__(self, features: Features, direct: csr_array) -> None:
        self._features, self._direct = features, strongest(direct, _PARENTS)
        # Independent chains add up as -log(1 - probability). A concept's parents share much, so theirs count less.
        hazard = -(-0.95 * self._direct).log1p()
        step = scaled(hazard, rows=self._direct.sum(axis=1).clip(min=1) ** -0.5)
        self._reach = self._direct
        for _ in range(_DEPTH):
            self._reach = strongest(off_diagonal(-(-(hazard + step @ self._reach)).expm1()), _ANCESTORS)
        self.pairs: Pairs = pairs_of(csr_array(self._direct + self._reach))[:, ::-1]

    def columns(self) -> Columns:
        direct, reach, links, both = (
            self._direct,
            self._reach,
            self._features.links,
            PairSet(self.pairs, self._features.size),
        )
        parents, children = shares(direct, 0.1), shares(csr_array(direct.T), 0.3)
        alike, siblings = shares(self._features.alike.power(4)), strongest(off_diagonal(direct @ children), _PARENTS)
        backwards = {
            "direct": both.product(direct),
            "reach": both.product(reach),
            "through a parent": both.product(direct, reach),
            "through its parents": both.product(parents, reach),
            "two steps": both.product(direct, direct),
            "leads to a parent": both.dots(direct, reach),
            "shared parents": both.dots(direct, direct),
            "shared children": both.product(csr_array(direct.T), direct),
            "shared ancestors": both.dots(reach, shares(reach, 0.3)),
            "parent of its likes": both.product(alike, direct),
            "ancestor of its likes": both.product(alike, reach),
            "like a parent": both.dots(direct, alike),
            "parent of its children": both.product(children, direct),
            "parent of its siblings": both.product(siblings, direct),
        }
        for name in filter(links.__contains__, ("in explanation", "same paragraph", "curriculum chain for its like")):
            backwards[f"its parents' {name}"] = both.product(parents, links[name])
        best, likeliest = (each.max(axis=1).toarray() for each in (direct, reach))
        traits = {"parents": direct.sum(axis=1), "best parent": best, "children": direct.sum(axis=0)}
        traits |= {"ancestors": reach.sum(axis=1), "descendants": reach.sum(axis=0), "share": reach.mean(axis=0)}
        columns = Table(both, {}, {name: values[both.reverse] for name, values in backwards.items()}, traits).rows(
            self.pairs
        )
        dependent = self.pairs[:, 1]
        for name, most in {"direct": best, "reach": likeliest}.items():
            columns[f"{name}: of the best"] = columns[name] / (most[dependent] + 1e-6)
            columns[f"{name}: rank"] = ranks_within(dependent, columns[name])
        return self._features.of(self.pairs) | {f"graph {name}": values for name, values in columns.items()}
