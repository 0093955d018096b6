"""Asks the fitted models for the scores that a release keeps."""

from collections.abc import Iterator, Mapping

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from prereq.core.pairs import Floats, Labels, Level, Pairs
from prereq.core.reach import adjacency, bounded_closure, holds, pairs_of
from prereq.core.settings.root import Settings
from prereq.learn.models.combined.matrices import marked, off_diagonal, strongest
from prereq.learn.models.evidence import Evidence, Fitted, Outcome
from prereq.learn.training import candidates, tables
from prereq.learn.training.draft import Probabilities, draft
from prereq.learn.training.factors import Factors, factorize
from prereq.learn.training.fitting import Calibrated

_LEAST_SCORED = 0.05  # the lowest estimate that earns a pair an exact score
_LEAST_CHAINED, _GUESSES = 0.05, 16  # the lowest chance of a guess, and the most for an item
_LEAST_EXPLAINED = 0.05


def level_tables(
    outcomes: Mapping[str, Outcome], evidence: Evidence, level: Level, settings: Settings
) -> Iterator[tuple[str, pa.Table]]:
    """Parts of the tables in `lake.TRAINED`, each with its table's name."""
    size = len(evidence.items[level])
    if not size:
        return
    chosen = candidates.choose(evidence, level, settings)
    trained = [model for model, outcome in outcomes.items() if isinstance(outcome[level], Fitted)]
    default = min(trained, key=lambda model: (model != "combined", model == "rules"))
    for model, outcome in outcomes.items():
        row = {"level": level, "model": model, "is_default": model == default, "topped_up": 0, "behind": 0}
        if isinstance(fitted := outcome[level], str):
            yield "models", tables.of_rows("models", [row | {"status": "fallback", "note": fitted}])
            continue
        calibrated, pairs, background = Calibrated(fitted, evidence.labels[level], size), chosen.pairs, 0.0
        if len(chosen.others):
            background = float(calibrated.score(chosen.others).mean())
            budget = candidates.PAIR_BUDGET * 2 if model == default else candidates.PAIR_BUDGET // 4
            factors = factorize(calibrated.score, size, budget, settings.seed)
            yield "score_factors", tables.factors(model, factors, evidence, level)
            pairs = _widened(pairs, fitted, factors) if model == default else pairs
        scores = tables.scores(model, calibrated, evidence, level, pairs)
        if len(chosen.others) and model == default:
            chained = _chained(pairs, scores["overall"].to_numpy(), evidence.labels[level], size)
            scores = pa.concat_tables([scores, tables.scores(model, calibrated, evidence, level, chained)])
            pairs = np.concatenate([pairs, chained])
        yield "scores", scores
        if model == default:
            yield (
                "draft",
                draft(scores, evidence, level, settings.edges.threshold, _unlabelled(fitted, evidence, level)),
            )
        if fitted.reasons:
            likely = pairs[scores["overall"].to_numpy() >= _LEAST_EXPLAINED]
            yield "curriculum_reasons", tables.reasons(fitted.reasons(likely), evidence, level, likely)
        row |= {"status": "trained", "note": fitted.note, "background": background, "coverage": chosen.coverage}
        yield "models", tables.of_rows("models", [row])
        shares = fitted.importances.items()
        yield "importances", tables.of_rows("importances", [row | {"feature": n, "importance": s} for n, s in shares])


def _unlabelled(fitted: Fitted, evidence: Evidence, level: Level) -> Probabilities | None:
    is_labelled = evidence.labels[level].given.any() or evidence.is_approved(level).any()
    if not (is_labelled and fitted.unlabelled and fitted.direct and fitted.likely is not None and len(fitted.likely)):
        return None
    size = len(evidence.items[level])
    pairs = pairs_of(adjacency(fitted.likely, size))
    return Probabilities(*(marked(pairs[:, ::-1], size, score(pairs)) for score in (fitted.unlabelled, fitted.direct)))


def _widened(pairs: Pairs, fitted: Fitted, factors: Factors) -> Pairs:
    """The model that draws the edges also scores the pairs that it finds likely itself."""
    size = len(factors.as_dependent)
    more = factors.likeliest(candidates.share(size) // 2, _LEAST_SCORED)
    chosen = more + adjacency(pairs if fitted.likely is None else np.concatenate([pairs, fitted.likely]), size)
    return pairs_of((chosen + chosen.T).tocsr().sorted_indices())


def _chained(scored: Pairs, chance: Floats, labels: Labels, size: int) -> Pairs:
    """The unscored pairs, both ways, that a likely pair joins together with a chain of labels."""
    known = bounded_closure(labels, size).astype(np.float32)
    is_guess = (chance >= _LEAST_CHAINED) & ~holds(known, scored)
    guesses = strongest(marked(scored[is_guess, ::-1], size, chance[is_guess]), _GUESSES)
    done, ways = adjacency(scored, size), off_diagonal(csr_array(guesses @ known.T + known.T @ guesses))
    more = strongest(csr_array(ways - ways * done), candidates.share(size)).astype(bool)
    return pairs_of((more + more.T).tocsr().sorted_indices())
