"""The second stage: guess the direct edges, and follow the chains that they make with the known ones.

A new item needs whatever its likely prerequisites need, and that is far easier to see than each pair on its own.
"""

import numpy as np
from scipy.sparse import csr_array, eye_array

from prereq.core.pairs import Floats, Pairs
from prereq.core.reach import holds
from prereq.learn.models.combined.matrices import PairSet, Table, marked, strongest
from prereq.learn.models.combined.structure import LabelGraph

_GUESSES = 40  # per item
_CELLS = 1_500_000  # that are kept of an item-by-item matrix


def direct_edges(known: LabelGraph) -> csr_array:
    """The given 1s that no two others make up."""
    return csr_array(known.yes > known.yes @ known.yes)


def chain_features(known: LabelGraph, near: Pairs, chance: Floats, pairs: PairSet) -> Table:
    """`chance` is how likely each of the near pairs is to be a direct edge."""
    size = pairs.size
    unknown = ~holds(csr_array(known.implied + known.implied.T + known.no), near) & (chance > 0.002)
    guessed = strongest(marked(near[unknown], size, chance[unknown]), _GUESSES)
    onwards, most = csr_array(known.implied + eye_array(size, dtype=np.float32)), _CELLS // size
    # Independent ways of being a prerequisite add up as -log(1 - chance).
    ways = {
        "guess, then chain": _likeliest(guessed @ onwards, most),
        "chain, then guess": _likeliest(onwards @ guessed, most),
    }
    ways["guess, chain, guess"] = _likeliest(ways["guess, then chain"] @ guessed, most)
    likely = known.implied.maximum(-(-sum(ways.values())).expm1())
    out, into = likely.sum(axis=1), likely.sum(axis=0)
    directed = {name: pairs.product(matrix) for name, matrix in ways.items()}
    directed["guessed edge"], directed["likely chain"] = pairs.product(guessed), pairs.product(likely)
    itself, behind = directed["likely chain"] / 2, csr_array(likely.T)
    directed["likely shared prerequisites"] = (pairs.dots(behind, behind) + itself) / (into[pairs.first] + 0.5)
    directed["likely shared dependents"] = (pairs.dots(likely, likely) + itself) / (out[pairs.second] + 0.5)
    return Table(pairs, {}, directed, {"likely dependents": np.log1p(out), "likely prerequisites": np.log1p(into)})


def _likeliest(ways: csr_array, most: int) -> csr_array:
    """Up to `most` prerequisites for each item."""
    ways.data[ways.data < 0.002] = 0
    ways.eliminate_zeros()
    return ways if most >= ways.shape[0] else csr_array(strongest(csr_array(ways.T), most).T)
