"""Scores how far each resource teaches each concept that it names, and ranks a concept's lessons."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from prereq.core.lake import Row
from prereq.learn.concepts.lesson_features import Coverage
from prereq.learn.concepts.models import Models

TEACHES = 0.5  # from here up, a resource is a lesson
_GIVEN = 0.9  # a given 1 scores above this, and everything else below
_IN_EARNEST = 0.2  # of the mentions in the book that names a concept most

# One row for each resource and concept, both as places in their lists. A `rank` of 0 is no lesson.
COVERING = np.dtype(
    [
        *((name, np.int32) for name in ("resource", "concept", "mentions", "offset", "pin", "rank")),
        ("teaches", np.float64),
        *((name, np.bool_) for name in ("leads_series", "is_given", "is_refused")),
    ]
)
Coverings = NDArray[np.void]


def score(found: Coverage, resources: Mapping[str, int], models: Models) -> Coverings:
    chance = models.lessons.predict(found.features(models.definitions)).clip(1e-9, 1 - 1e-9)
    best = found.best_in_series(chance)
    # Sections that share a topic also share its chance, so the best gets the chance that any of them teaches it.
    in_series = -np.expm1(found.total_in_series(np.log1p(-chance) * (chance > best / 4)))
    rows = np.zeros(len(found), COVERING)
    rows["resource"] = np.array([resources[passage.resource or ""] for passage in found.prose.passages])[found.passage]
    rows["concept"], rows["mentions"], rows["offset"] = found.concept, found.mentions, found.offsets()
    rows["teaches"], rows["leads_series"] = _GIVEN * in_series * chance / best, chance == best
    return rows


def across_books(found: Coverings, book_of: NDArray[np.int64]) -> Coverings:
    """Each book is scored as if it taught the concept. One that hardly names it has a preview, or another sense."""
    cells = book_of[found["resource"]], found["concept"]
    in_book = np.unique(np.column_stack(cells), axis=0, return_inverse=True)[1]
    mentions = np.bincount(in_book, found["mentions"] * (found["teaches"] > 0))[in_book]
    most = np.ones(found["concept"].max(initial=0) + 1)
    np.maximum.at(most, found["concept"], mentions)
    found["teaches"] *= ((mentions + 1) / (_IN_EARNEST * most[found["concept"]])).clip(max=1)
    return found


def with_labels(found: Coverings, labels: Sequence[tuple[int, int, int, bool]]) -> Coverings:
    """`labels` has rows of resource, concept, label and whether a teacher pinned it. A later pin beats an earlier."""
    resource, concept, label, is_pin = np.array(labels, np.int64).reshape(-1, 4).T
    unmentioned = np.zeros(len(label), COVERING)
    unmentioned["resource"], unmentioned["concept"] = resource, concept
    every = np.concatenate([found, unmentioned[label == 1]])
    codes, first = np.unique(_codes(every), return_index=True)
    found = every[first]
    found["is_refused"] = np.isin(codes, _codes(unmentioned[label == 0]))
    found["is_given"] = np.isin(codes, _codes(unmentioned[label == 1])) & ~found["is_refused"]
    pins = np.flatnonzero(is_pin & label)
    found["pin"][codes.searchsorted(_codes(unmentioned[pins]))] = pins + 1
    found["teaches"][found["is_given"]] = _GIVEN + (1 - _GIVEN) * (0.1 + found["teaches"][found["is_given"]])
    found["teaches"][found["is_refused"]] = 0
    return found


def ranked(found: Coverings, resources: Sequence[Row]) -> Coverings:
    """In order of concept and rank. A concept that is named anywhere has a lesson, however slight."""

    def of_resource(values: list) -> NDArray:
        return np.array(values)[found["resource"]]

    is_lesson = found["teaches"] >= TEACHES
    stage = of_resource([np.inf if row["stage"] is None else row["stage"] for row in resources])
    can_lead = is_lesson | (_is_close_to_best(found) & np.isfinite(stage))
    preferences = [
        found["concept"],
        found["is_refused"],
        ~found["is_given"],
        -found["pin"],
        ~can_lead,
        of_resource([row["file"] is None for row in resources]),  # what a learner can open
        is_lesson & ~found["leads_series"] & ~found["is_given"],
        np.where(can_lead, stage, 0),
        -found["teaches"].round(1),
        of_resource([row["kind"] != "video" for row in resources]),
        -found["teaches"],
        found["resource"],
    ]
    found = found[np.lexsort(preferences[::-1])]
    first = np.searchsorted(found["concept"], found["concept"])
    is_ranked = ((found["teaches"] >= TEACHES) | (first == np.arange(len(found)))) & ~found["is_refused"]
    so_far = is_ranked.cumsum()
    found["rank"] = is_ranked * (so_far - so_far[first] + 1)
    return found


def _is_close_to_best(found: Coverings) -> NDArray[np.bool_]:
    """Each book is scored by itself, so a later one can seem to introduce what an earlier grade has explained."""
    best = np.zeros(found["concept"].max(initial=0) + 1)
    np.maximum.at(best, found["concept"], found["teaches"])
    best = best[found["concept"]]
    return found["leads_series"] & (found["teaches"] >= best / 2) & ((found["mentions"] > 1) | (best < TEACHES))


def _codes(found: Coverings) -> NDArray[np.int64]:
    return found["resource"].astype(np.int64) << 32 | found["concept"]
