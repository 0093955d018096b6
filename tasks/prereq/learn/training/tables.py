"""Turns the models' arrays into rows of the lake's tables, with names in place of numbers."""

import numpy as np
import pyarrow as pa

from prereq.core import lake
from prereq.core.pairs import Level, Pairs
from prereq.learn.models.evidence import Evidence
from prereq.learn.training.factors import Factors
from prereq.learn.training.fitting import Calibrated
from prereq.learn.training.grading import Answer


def scores(model: str, calibrated: Calibrated, evidence: Evidence, level: Level, pairs: Pairs) -> pa.Table:
    columns = zip(
        ("score", "overall", "direct"), (*calibrated.score_and_overall(pairs), calibrated.direct(pairs)), strict=True
    )
    return of_pairs("scores", evidence, level, pairs, {"model": model} | {n: v.astype(np.float32) for n, v in columns})


def held_out(answer: Answer, evidence: Evidence) -> pa.Table:
    asked = answer.question
    columns = {"model": answer.model, "holdout": asked.holdout, "label": asked.label, "score": answer.score}
    return of_pairs("held_out", evidence, answer.level, asked.pairs, columns)


def reasons(details: list[str | None], evidence: Evidence, level: Level, pairs: Pairs) -> pa.Table:
    rows = of_pairs("curriculum_reasons", evidence, level, pairs, {"detail": details})
    return rows.drop_null()


def factors(model: str, found: Factors, evidence: Evidence, level: Level) -> pa.Table:
    names = evidence.items[level].names
    columns = {"level": [level] * len(names), "model": [model] * len(names), "item": names}
    vectors = {"as_prerequisite": list(found.as_prerequisite), "as_dependent": list(found.as_dependent)}
    return pa.table(columns | vectors, pa.schema(lake.TRAINED["score_factors"]))


def of_rows(table: str, rows: list[lake.Row]) -> pa.Table:
    return pa.Table.from_pylist(rows, pa.schema(lake.TRAINED[table]))


def of_pairs(table: str, evidence: Evidence, level: Level, pairs: Pairs, columns: lake.Row) -> pa.Table:
    """A string stands for a column that is the same in every row."""
    prerequisite, dependent = (_names(evidence, level, end) for end in pairs.T)
    cells = {"level": level, "prerequisite": prerequisite, "dependent": dependent, **columns}
    filled = {name: pa.repeat(each, len(pairs)) if isinstance(each, str) else each for name, each in cells.items()}
    return pa.table(filled, pa.schema(lake.TRAINED[table]))


def _names(evidence: Evidence, level: Level, numbers: np.ndarray) -> pa.Array:
    return pa.array(evidence.items[level].names, pa.string()).take(np.asarray(numbers, np.int64))
