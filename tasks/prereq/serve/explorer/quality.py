"""How far a collection's predictions can be trusted, in figures and in a sentence."""

from typing import Any

from prereq.serve.guide.release import Release
from prereq.serve.live import Row, fetch

# With fewer held-out pairs of either label, a figure is mostly chance: four pairs can score a perfect 1.
_FEWEST = 20
_HARDEST_FIRST = ("items", "unimplied", "pairs")
_GRADED = f"""(
    select collection, level, holdout from held_out
    semi join (from models where is_default) using (collection, level, model)
    group by all having count(*) filter (label = 1) >= {_FEWEST} and count(*) filter (label = 0) >= {_FEWEST}
)"""
_TABLES = {
    "models": "select model, status, note, is_default from models",
    "metrics": f"""
        select model, holdout, pairs, ap, auc, f1 from metrics semi join {_GRADED} using (collection, level, holdout)
    """,
    "calibration": f"""
        select holdout, band, pairs, mean_score, share_true from calibration
        semi join (from models where is_default) using (collection, level, model)
        semi join {_GRADED} using (collection, level, holdout)
    """,
}
_UNGRADED = (
    "There are too few labels here to tell how often the predictions are right, "
    "so take a path that no teacher has approved as a suggestion."
)


def read_quality(release: Release, collection: str) -> dict[str, dict[str, Any]]:
    quality = {}
    for level in ("concept", "resource"):
        with release.lock:
            tables = {
                name: fetch(
                    release.connection, f"{query} where collection = ? and level = ? order by all", [collection, level]
                )
                for name, query in _TABLES.items()
            }
        quality[level] = {"trust": _trust(tables["calibration"]), **tables}
    return quality


def _trust(bands: list[Row]) -> str:
    for holdout in _HARDEST_FIRST:
        if graded := [band for band in bands if band["holdout"] == holdout]:
            accepted = [band for band in graded if band["band"] >= 0.5]
            found = f"finds {_true(accepted) / _true(graded):.0%} of the true prerequisites"
            tested = f"Tested on {_pairs(graded):,} labelled pairs that it had not seen, the model {found}"
            if not accepted:
                return f"{tested}, so do not rely on its predictions."
            return f"{tested}, and is right about {_true(accepted) / _pairs(accepted):.0%} of those that it names."
    return _UNGRADED


def _pairs(bands: list[Row]) -> int:
    return sum(band["pairs"] for band in bands)


def _true(bands: list[Row]) -> float:
    return sum(band["pairs"] * band["share_true"] for band in bands)
