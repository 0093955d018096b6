"""Writes descriptions and books for a syllabus. They are lists of names, since only who names whom is learned."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from prereq.core.pairs import Floats
from prereq.learn.models.combined.pretrain.syllabus import Syllabus
from prereq.learn.models.evidence import Coverings, Items, ranks
from prereq.text.cosines import unit_rows
from prereq.text.mentions import Finder

_GAP = " and so " + "." * 30 + " "  # about as far as names stand apart in prose


class Author:
    """One who names a concept's prerequisites, but also its relatives, its uses and things that have no bearing."""

    def __init__(self, made: Syllabus, rng: np.random.Generator, forward: float) -> None:
        self._made, self._rng = made, rng
        fame = (1 + made.behind.sum(axis=0)) ** 0.65 * rng.lognormal(0, 1, len(made.names))
        near, ahead = np.exp(6 * made.alike) * ~np.eye(len(fame), dtype=bool), np.triu(np.ones_like(made.alike), 1)
        near *= 1 - (1 - forward) * ahead
        kinds = [made.direct * near**0.5, made.behind * fame, near * fame**0.5, made.direct.T * near, fame * near**0.2]
        mix = rng.dirichlet([3, 3, 6, 1.5 * forward, 2])
        chances = sum(
            share * kind / (kind.sum(axis=1, keepdims=True) + 1e-9) for share, kind in zip(mix, kinds, strict=True)
        )
        self._chances = chances / chances.sum(axis=1, keepdims=True)

    def write(self, concept: int, length: float) -> tuple[str, Floats]:
        """A text, and a vector that stands for its meaning."""
        made, rng = self._made, self._rng
        named = rng.choice(len(made.names), 1 + rng.poisson(length), p=self._chances[concept])
        # Prose often has a name's words without the name.
        parts = [made.names[each] if rng.random() < 0.6 else rng.choice(made.names[each].split()) for each in named]
        parts = [part for at, each in enumerate(parts) for part in [made.names[concept], each][at % 4 > 0 :]]
        return _GAP.join([*parts, ""]), made.vectors[concept] + made.vectors[named].mean(axis=0)


@dataclass(frozen=True)
class Book:
    sections: Items
    chain: NDArray[np.bool_]  # whether the row's section teaches something that the column's needs
    titles: Floats
    gists: Floats
    coverings: Coverings


def descriptions(made: Syllabus, rng: np.random.Generator) -> tuple[list[str], Floats]:
    author, length = Author(made, rng, forward=1), rng.uniform(0.7, 3.5) ** 2
    texts, gists = zip(*(author.write(concept, length) for concept in range(len(made.names))), strict=True)
    return list(texts), unit_rows(np.array(gists))


def book(made: Syllabus, rng: np.random.Generator) -> Book:
    """A book, or one for each few grades. It mostly keeps to the order, but some concepts stray."""
    size, author = len(made.names), Author(made, rng, forward=0.3)
    stages = made.stages // 3 if rng.random() < 0.4 else np.zeros(size)
    strays = rng.normal(0, size / 3, size) * (rng.random(size) < rng.uniform(0.05, 0.3))
    order = np.lexsort([np.arange(size) + rng.normal(0, 3, size) + strays, stages])
    groups = np.split(order, np.flatnonzero(rng.random(size - 1) < rng.uniform(0.3, 0.8)) + 1)
    texts, gists, lesson, offset = [], [], np.zeros(size, np.int64), np.zeros(size, np.int64)
    for number, group in enumerate(groups):
        parts, meanings = zip(*(author.write(concept, 12) for concept in group), strict=True)
        lesson[group], offset[group] = number, np.cumsum([0, *map(len, parts[:-1])])
        texts.append("".join(parts))
        gists.append(meanings[0])
    main = np.array([group[0] for group in groups])
    series, titles = stages[main].astype(np.int64), [made.names[concept] for concept in main]
    position, stage = ranks(series, np.arange(len(main), dtype=float)), stages[main]
    if rng.random() < 0.25:  # loose lessons, in no known order
        series, position, stage = np.full(len(main), -1), position * np.nan, stage * np.nan
    sections = Items(titles, titles, texts, [[]] * len(main), [()] * len(main), series, position, stage)
    count = Finder([[name] for name in made.names]).count(texts).toarray()
    count[lesson, np.arange(size)] += 1
    pairs = np.argwhere(count)
    is_lesson = lesson[pairs[:, 1]] == pairs[:, 0]
    coverings = Coverings(pairs, count[count > 0], 0.9 * is_lesson, np.where(is_lesson, 1, np.nan), offset[pairs[:, 1]])
    teaches = np.eye(len(main), dtype=np.float32)[lesson]
    chain = np.triu(teaches.T @ made.behind.T @ teaches, 1) > 0
    return Book(sections, chain, made.vectors[main], unit_rows(np.array(gists)), coverings)
