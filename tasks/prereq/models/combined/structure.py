"""Features from the labels that an episode leaves in view: of the pair's own items, and of items like them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from prereq.models.combined.matrices import PairSet, Table, marked, scaled, shares, strongest
from prereq.models.combined.profile import Profile
from prereq.models.evidence import Labels
from prereq.models.reach import bounded_closure
from prereq.text.vectors import unit_rows


@dataclass(frozen=True)
class Known:
    labels: Labels
    yes: csr_array
    no: csr_array
    implied: csr_array  # given 1, or reached by a chain and not given 0
    reach: csr_array  # the same, weighing short chains more
    seen: NDArray[np.bool_]  # per item, whether any label names it


def know(labels: Labels, size: int) -> Known:
    yes, no = (marked(labels.pairs[labels.label == label], size).sign() for label in (1, 0))
    short, chains = bounded_closure(labels, size, 2), bounded_closure(labels, size)
    implied = csr_array((yes + chains).sign() > no, dtype=np.float32)
    reach = csr_array((yes + implied * (yes + short).sign() + implied) / 3, dtype=np.float32)
    return Known(labels, yes, no, implied, reach, np.isin(np.arange(size), labels.pairs))


def label_features(profile: Profile, known: Known, pairs: PairSet) -> Table:
    reach, no, product = known.reach, known.no, pairs.product
    itself = diags_array(known.seen.astype(np.float32))
    down, up = csr_array(reach + itself), csr_array(reach.T + itself)
    mean_down, mean_up = shares(down), shares(up)
    directed = {
        "chain": product(reach),
        "two steps": product(known.yes, known.yes),
        "shared prerequisites": product(mean_up, reach),
        "shared dependents": product(mean_down, csr_array(reach.T))[pairs.reverse],
        "peers' dependents": product(shares(strongest(mean_down @ up, 16)), reach),
        "peers' prerequisites": product(shares(strongest(mean_up @ down, 16)), csr_array(reach.T))[pairs.reverse],
    }
    total = max(1, known.seen.sum())
    traits = {
        "labelled": known.seen,
        "dependents": reach.sum(axis=1) / total,
        "prerequisites": reach.sum(axis=0) / total,
    }
    traits["depth"] = (reach.sum(axis=0) - reach.sum(axis=1)) / (reach.sum(axis=0) + reach.sum(axis=1) + 1)

    near = {name: shares(scaled(each.power(4), columns=known.seen)) for name, each in profile.near.items()}
    near["wide"] = shares(scaled(profile.near["all"], columns=known.seen))
    uses = scaled(profile.links["uses"], columns=known.seen)
    used = strongest(scaled(csr_array(profile.links["uses"].T), columns=known.seen), 32)
    near["worded"] = shares(scaled(profile.links["words"], columns=known.seen), 0.1)
    near["wording"] = shares(strongest(scaled(csr_array(profile.links["words"].T), columns=known.seen), 32), 0.1)
    for name, weights in (near | {"mentioned": shares(uses, 0.3), "mentioning": shares(used, 0.3)}).items():
        directed[f"{name} neighbours precede"] = product(weights, down)
        directed[f"precedes {name} neighbours"] = product(weights, up)[pairs.reverse]
    for name in ("all", "wide"):
        directed[f"{name} neighbours precede neighbours"] = product(near[name], reach, csr_array(near[name].T))
    for name in ("dependents", "prerequisites", "depth"):
        traits[f"neighbours' {name}"] = near["all"] @ traits[name]
    traits["mentions' depth"] = shares(uses, 0.3) @ traits["depth"]

    meaning = unit_rows(profile.views["title"] + profile.views["gist"])
    directed["like its dependents"] = pairs.dots(unit_rows(reach @ meaning), meaning)
    directed["like its prerequisites"] = pairs.dots(meaning, unit_rows(reach.T @ meaning))

    alike = {}
    if no.nnz:
        yes = known.yes
        directed["a prerequisite is refused"] = product(csr_array(known.implied.T), no)
        directed["refused for a dependent"] = product(no, csr_array(known.implied.T))
        directed["refused for a prerequisite"] = product(no, known.implied)
        directed["a dependent is refused"] = product(known.implied, no)
        directed["neighbours are refused"] = product(near["all"], no)
        directed["refused for neighbours"] = product(no, csr_array(near["all"].T))
        directed["neighbours refused for neighbours"] = product(near["all"], no, csr_array(near["all"].T))
        directed["like its refusals"] = pairs.dots(unit_rows(no @ meaning), meaning)
        directed["like its refusers"] = pairs.dots(meaning, unit_rows(no.T @ meaning))
        asked = (yes + no + yes.T + no.T).sign()
        alike["asked together"] = product(asked, asked)
        rate = known.labels.label.mean()
        for axis, role in enumerate(["dependent", "prerequisite"]):
            count = (yes + no).sum(axis=axis)
            traits[f"rate as {role}"] = (yes.sum(axis=axis) - rate * count) / (count + 1)
            traits[f"labels as {role}"] = count / total
            traits[f"neighbours' rate as {role}"] = near["all"] @ traits[f"rate as {role}"]
    return Table(pairs, alike, directed, traits)
