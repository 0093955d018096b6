"""What the books and recordings say: where a concept is first taught, and what its explanation uses."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from prereq.learn.models.combined.matrices import marked, off_diagonal, rarity, scaled, shares, strongest
from prereq.learn.models.evidence import Coverings, Evidence, Items, ranks
from prereq.text.mentions import Finder, Mentions

_MOST_USED = 32
_IN_USE, _FEWEST_USES = 0.15, 8  # the share and the number of its mentions after which a concept is in steady use
_WINDOW = 150  # characters. Two mentions stand together if they are in one window or in adjacent ones
_EXPLANATION = 500  # characters from its start at which a mention counts half


def main_lessons(coverings: Coverings, resources: Items) -> Coverings:
    """Each concept's best lesson at each stage, the earliest stage first."""
    lessons = coverings.where(np.isfinite(coverings.rank))
    stage = np.nan_to_num(resources.stages[lessons.pairs[:, 0]], nan=np.inf)
    order = np.lexsort([lessons.rank, stage, lessons.pairs[:, 1]])
    _, first = np.unique(np.column_stack([lessons.pairs[:, 1], stage])[order], axis=0, return_index=True)
    return lessons.where(order[first])


def placed_concepts(evidence: Evidence, lessons: Coverings) -> Items:
    """The concepts, each where it is first taught: at its first lesson, unless it is in steady use before that."""
    concepts, resources, covered = evidence.items["concept"], evidence.items["resource"], evidence.coverings
    reading = np.argsort(np.lexsort([resources.position, resources.series, resources.stages]))
    covered = covered.where(np.lexsort([reading[covered.pairs[:, 0]], covered.pairs[:, 1]]))
    concept, running = covered.pairs[:, 1], covered.mentions.cumsum()
    so_far = running - (running - covered.mentions)[np.searchsorted(concept, concept)]
    in_use = so_far >= np.maximum(_IN_USE * np.bincount(concept, covered.mentions)[concept], _FEWEST_USES)
    is_lesson = np.isin(covered.pairs @ [len(concepts), 1], lessons.pairs @ [len(concepts), 1])
    covered = covered.where(in_use | is_lesson)
    taught, first = np.unique(covered.pairs[:, 1], return_index=True)
    lesson = covered.pairs[first, 0]
    within = covered.offset[first] / (1 + np.array([len(resources.texts[each]) for each in lesson]))

    def spread(values: np.ndarray, blank: float = np.nan) -> np.ndarray:
        every = np.full(len(concepts), blank)
        every[taught] = values
        return every

    series = spread(resources.series[lesson], -1)
    return replace(
        concepts,
        series=series,
        position=ranks(series, spread(resources.position[lesson] + within)),
        stage=spread(resources.stages[lesson]),
    )


def concept_links(evidence: Evidence, lessons: Coverings) -> dict[str, csr_array]:
    """How much the row's concept draws on the column's, where it is explained and wherever it is named."""
    concepts, texts = evidence.items["concept"], evidence.items["resource"].texts
    found = Finder(
        [[title, *aliases] for title, aliases in zip(concepts.titles, concepts.aliases, strict=True)]
    ).locate(texts)
    links = {
        "explanation": _in_explanation(found, lessons, len(texts), len(concepts)),
        "beside": _beside(found, len(concepts)),
    }
    return {name: strongest(off_diagonal(link), _MOST_USED) for name, link in links.items()}


def resource_links(evidence: Evidence, lessons: Coverings, concept_needs: csr_array | None) -> dict[str, csr_array]:
    """How much the column's resource teaches of what the row's uses, and of what the row's concepts need."""
    covered, shape = evidence.coverings, (len(evidence.items["resource"]), len(evidence.items["concept"]))
    used = csr_array((np.log1p(covered.mentions), tuple(covered.pairs.T)), shape, np.float32)
    taught = csr_array((np.ones(len(lessons.pairs), np.float32), tuple(lessons.pairs.T)), shape)
    links = {"taught": shares(scaled(used, columns=rarity(used)), 1) @ taught.T}
    if concept_needs is not None:
        links["needed"] = shares(taught @ strongest(concept_needs, 6), 0.5) @ taught.T
    return {name: strongest(off_diagonal(csr_array(link)), _MOST_USED) for name, link in links.items()}


def _in_explanation(found: Mentions, lessons: Coverings, resources: int, size: int) -> csr_array:
    """Mentions in a concept's lessons, counting less the farther they are from where its explanation starts."""
    count = len(found.text)
    by_resource = csr_array((np.ones(count, bool), (found.text, np.arange(count))), (resources, count))
    lesson, mention = by_resource[lessons.pairs[:, 0]].nonzero()
    ahead = found.start[mention] - lessons.offset[lesson]
    weight = 1 / (1 + (np.where(ahead < 0, 2 * ahead, ahead) / _EXPLANATION) ** 2)
    return csr_array((weight, (lessons.pairs[lesson, 1], found.item[mention])), (size, size), np.float32).log1p() / 2


def _beside(found: Mentions, size: int) -> csr_array:
    """The share of a concept's mentions that have the other within about two sentences."""
    windows, window = np.unique(found.text << 32 | found.start // _WINDOW, return_inverse=True)
    within = csr_array((np.ones(len(window), np.float32), (window, found.item)), (len(windows), size)).sign()
    before = np.flatnonzero(np.diff(windows) == 1)
    adjacent = marked(np.column_stack([before, before + 1]), len(windows))
    around = (within + (adjacent + adjacent.T) @ within).sign()
    return scaled(csr_array(within.T @ around), rows=1 / (within.sum(axis=0) + 2))
