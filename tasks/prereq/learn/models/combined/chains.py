"""The second stage: guess the direct edges, and follow the chains that they make with the known ones.

A new item needs whatever its likely prerequisites need, and that is far easier to see than each pair on its own.
"""

import numpy as np
from scipy.sparse import csr_array

from prereq.core.pairs import Floats, Pairs
from prereq.core.reach import holds
from prereq.learn.models.combined.matrices import PairSet, Table, marked
from prereq.learn.models.combined.structure import Known


def direct_edges(known: Known) -> csr_array:
    """The given 1s that no two others make up."""
    return csr_array(known.yes > known.yes @ known.yes)


def chain_features(known: Known, near: Pairs, chance: Floats, pairs: PairSet) -> Table:
    """`chance` is how likely each of the near pairs is to be a direct edge."""
    size = pairs.size
    unknown = ~holds(csr_array(known.implied + known.implied.T + known.no), near) & (chance > 0.002)
    guessed = marked(near[unknown], size, chance[unknown])
    certain = known.implied.toarray()
    onwards = certain + np.eye(size, dtype=np.float32)
    # Independent ways of being a prerequisite add up as -log(1 - chance).
    ways = {"guess, then chain": guessed @ onwards, "chain, then guess": onwards @ guessed}
    ways["guess, chain, guess"] = ways["guess, then chain"] @ guessed
    likely = np.maximum(certain, -np.expm1(-sum(ways.values())))
    out, into = likely.sum(axis=1), likely.sum(axis=0)
    directed = {name: pairs.product(matrix) for name, matrix in ways.items()}
    directed["guessed edge"], directed["likely chain"] = pairs.product(guessed), pairs.product(likely)
    itself, behind = directed["likely chain"] / 2, np.ascontiguousarray(likely.T)
    directed["likely shared prerequisites"] = (pairs.dots(behind, behind) + itself) / (into[pairs.first] + 0.5)
    directed["likely shared dependents"] = (pairs.dots(likely, likely) + itself) / (out[pairs.second] + 0.5)
    return Table(pairs, {}, directed, {"likely dependents": np.log1p(out), "likely prerequisites": np.log1p(into)})
