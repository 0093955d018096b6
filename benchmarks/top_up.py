"""Compares the scores that a top-up gives new resources with those of a full training, on a home's live release.

python benchmarks/top_up.py HOME COLLECTION [--new N]
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.metrics import average_precision_score

from prereq.core.home import Home
from prereq.core.manifest import collection_folder
from prereq.core.reach import closure, holds
from prereq.core.settings.root import load_settings
from prereq.learn.training import additions, holdout
from prereq.learn.training.fitting import fit
from prereq.learn.training.inputs import load

ROUNDS = 3
LIKELY = 0.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    parser.add_argument("collection")
    parser.add_argument("--new", type=int, default=30, help="how many resources to treat as new, in each round")
    arguments = parser.parse_args()
    home = Home(arguments.home)
    settings = load_settings(home).model_copy(update={"models": ("combined",)})
    folder = collection_folder(home.live_release(), arguments.collection)
    evidence, _ = load(folder)
    size = len(evidence.items["resource"])
    number = {name: place for place, name in enumerate(evidence.items["resource"].names)}

    rows = []
    for new in np.random.default_rng(0).choice(size, (ROUNDS, arguments.new), replace=False):
        hidden = {"concept": new[:0], "resource": new}
        known = holdout.without(
            evidence, {at: holdout.Hidden(np.zeros(len(evidence.labels[at].label), bool), hidden[at]) for at in hidden}
        )
        names = [evidence.items["resource"].names[each] for each in new]
        scored = [row for row in additions.scores(known, names, settings).to_pylist() if row["model"] == "combined"]
        pairs = np.array([(number[row["prerequisite"]], number[row["dependent"]]) for row in scored])
        whole = fit("combined", replace(known, wanted=("resource",)), settings)["resource"].overall(pairs)
        rows += zip(*pairs.T, (row["overall"] for row in scored), whole, strict=True)

    pairs, (topped, whole) = np.array([row[:2] for row in rows]), np.array([row[2:] for row in rows]).T
    print(f"{len(pairs)} pairs, correlation {np.corrcoef(topped, whole)[0, 1]:.3f}")
    print(f"{np.sum(np.minimum(topped, whole) >= LIKELY)} are likely in both")
    truth = holds(closure(evidence.labels["resource"], size), pairs)
    for name, scores in {"top-up": topped, "full training": whole}.items():
        accuracy = f", AP {average_precision_score(truth, scores):.3f}" if truth.any() else ""
        print(f"{name}: mean {scores.mean():.3f}, {np.sum(scores >= LIKELY)} are likely{accuracy}")


if __name__ == "__main__":
    main()
