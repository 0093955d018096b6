"""What the curriculum's subjects say of a pair. Each is one opinion, and its silence counts if it has both concepts."""

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.special import expit, softmax

from prereq.core.pairs import Floats
from prereq.learn.curriculum.graph import Curriculum
from prereq.learn.curriculum.reference import entries_named
from prereq.learn.models.combined.matrices import Columns, off_diagonal, shares, strongest

_IS, _IS_LIKE, _SPREAD = 0.78, 0.55, 0.07  # the cosines at which a match counts half, and how fast that changes
_KEPT = 100  # links per concept


class Outlines:
    """`sharp` says which entry of each subject a concept is, and `wide` which entries it is like."""

    def __init__(self, spellings: list[list[str]], titles: Floats, curriculum: Curriculum) -> None:
        self._curriculum, size = curriculum, len(titles)
        listed, starts = np.unique(curriculum.owner, return_index=True)
        cosines = np.maximum.reduceat(titles @ curriculum.spellings.T, starts, axis=1)
        cosines = np.maximum(cosines, _named(spellings, len(curriculum.entries))[:, listed].toarray())
        subject = np.array([curriculum.entries[entry].subject for entry in listed])
        sharp, wide, known = np.zeros_like(cosines), np.zeros_like(cosines), []
        for own in (np.flatnonzero(subject == name) for name in np.unique(subject)):
            best = cosines[:, own].max(axis=1)
            # A subject that shares few concepts with the book probably means other things by their names.
            weight = np.sqrt(min(1, 3 * (best > 0.9).sum() / np.sqrt(size * len(own))))
            known.append(weight * expit((best - _IS) / _SPREAD))
            sharp[np.arange(size), own[cosines[:, own].argmax(axis=1)]] = known[-1]
            share = softmax(cosines[:, own] / _SPREAD, axis=1)
            wide[:, own] = share * (share > 0.03) * (weight * expit((best - _IS_LIKE) / _SPREAD))[:, None]
        spread = csr_array(
            (np.ones(len(listed), np.float32), (np.arange(len(listed)), listed)), (len(listed), len(curriculum.entries))
        )
        self.sharp, self.wide = (csr_array(each * (each > 0.02)) @ spread for each in (sharp, wide))
        self.known = np.array(known).T  # a column per subject
        self._absent = 1 - (cosines.max(axis=0) > 0.85) @ spread

    def links(self) -> dict[str, csr_array]:
        needs, hops = self._curriculum.needs.astype(np.float32), self._curriculum.hops
        sharp, wide, near = self.sharp, shares(self.wide, 0.3), self._curriculum.nearness
        # A chain through entries that the book lacks is a direct edge in the book.
        step = bridged = sharp @ needs
        for _ in range(4):
            step = 0.8 * step @ diags_array(self._absent) @ needs
            bridged = bridged + step
        links = {
            "direct": sharp @ needs @ sharp.T,
            "bridged": bridged @ sharp.T,
            "near": sharp @ near @ sharp.T,
            "chain": sharp @ hops.sign() @ sharp.T,
            "direct for its like": wide @ needs @ sharp.T,
            "near for their likes": wide @ near @ self.wide.T,
            "chain for its like": wide @ hops.sign() @ sharp.T,
            "like": wide @ sharp.T,
            "sibling": sharp @ needs @ (sharp @ needs).T,
        }
        return {
            f"curriculum {name}": strongest(off_diagonal(csr_array(link, dtype=np.float32)), _KEPT)
            for name, link in links.items()
        }

    def traits(self) -> Columns:
        curriculum, sharp = self._curriculum, shares(self.sharp, 0.1)
        reach, stage = curriculum.hops.sign(), shares(self.wide) @ curriculum.stages
        return {
            "curriculum matches": self.known.sum(axis=1),
            "curriculum best match": self.known.max(axis=1),
            "curriculum direct dependents": sharp @ np.log1p(curriculum.needs.sum(axis=0)),
            "curriculum dependents": sharp @ np.log1p(reach.sum(axis=0)),
            "curriculum prerequisites": sharp @ np.log1p(reach.sum(axis=1)),
            "curriculum stage": (stage - stage[stage > 0].sum() / max(1, (stage > 0).sum())) * (stage > 0),
        }


def _named(spellings: list[list[str]], entries: int) -> csr_array:
    """1 where a concept's name is an entry's, and a little less where only an alias is."""
    cells = {
        (concept, entry): 0.9 if place else 1.0
        for concept, names in enumerate(spellings)
        for place, name in reversed(list(enumerate(names)))
        for entry in entries_named(name)
    }
    return csr_array(
        (list(cells.values()), np.array(list(cells), np.int64).reshape(-1, 2).T), (len(spellings), entries), np.float32
    )
