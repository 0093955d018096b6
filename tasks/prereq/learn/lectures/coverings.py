"""Gives the coverings of videos their scores and passages, in place of what the model for books says."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from prereq.learn.concepts.lessons import COVERING, Coverings
from prereq.learn.lectures.explanations import Explanation, find_explanations
from prereq.learn.lectures.lecture import read_lectures
from prereq.text.mentions import Finder

Passages = dict[tuple[int, int], tuple[float, float]]  # the start and end for a resource and a concept

_SUREST = 0.9  # only what a teacher gives scores higher
_HALF = 2.0  # how far a score falls behind the course's best for its lecture to teach half as much


def with_passages(
    found: Coverings, tables: Path, finder: Finder, resources: Mapping[str, int]
) -> tuple[Coverings, Passages]:
    explained = list(find_explanations(read_lectures(tables), finder))
    best: dict[tuple[str, int], Explanation] = {}
    for each in explained:
        best[each.course, each.concept] = max(
            best.get((each.course, each.concept), each), each, key=lambda one: one.score
        )
    rows = np.zeros(len(explained), COVERING)
    rows["resource"] = [resources[each.resource] for each in explained]
    rows["concept"], rows["offset"] = [each.concept for each in explained], [each.offset for each in explained]
    leaders = [best[each.course, each.concept] for each in explained]
    rows["leads_series"] = [each is leader for each, leader in zip(explained, leaders, strict=True)]
    rows["teaches"] = [
        _SUREST * min(each.certainty, leader.certainty) * 0.5 ** ((leader.score - each.score) / _HALF)
        for each, leader in zip(explained, leaders, strict=True)
    ]
    new, old = (each["resource"].astype(np.int64) << 32 | each["concept"] for each in (rows, found))
    _, own, replaced = np.intersect1d(new, old, return_indices=True)
    rows["mentions"][own] = found["mentions"][replaced]
    passages = {(resources[each.resource], each.concept): (each.start, each.end) for each in explained}
    return np.concatenate([np.delete(found, replaced), rows]), passages
