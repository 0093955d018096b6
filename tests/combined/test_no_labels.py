"""The shipped networks and curriculum, with the default encoder."""

from dataclasses import replace

import numpy as np
import pytest

from combined.conftest import evidence, items
from prereq.core.settings.root import Settings
from prereq.learn.models.combined.material import prior_of
from prereq.learn.models.combined.matrices import PairSet
from prereq.learn.models.evidence import Coverings

ON, OFF = Settings(), Settings(curriculum={"enabled": False})
CHAIN = [
    "Electric charge",
    "Electric current",
    "Electromagnetic induction",
    "Transformer",
    "Photosynthesis",
    "Chloroplast",
]
MADE_UP = ["Blorvix", "Quandle snip", "Tresk", "Wumbra fold", "Yarrick", "Zelp"]


def log_odds(prior):
    size = prior.profile.size
    return prior.features(PairSet(np.argwhere(np.ones((size, size))), size)).directed["prior"].reshape(size, size)


def of_names(names, settings=ON):
    return prior_of(evidence(items(names)), "concept", settings)


def test_the_curriculum_orders_bare_names_and_says_so():
    prior = of_names(CHAIN)
    told, untold = log_odds(prior), log_odds(of_names(CHAIN, OFF))
    for a, b in [(0, 1), (0, 3), (2, 3)]:
        assert told[a, b] > max(told[b, a] + 1, told[a, 5], untold[a, b])
    forward, backward, unrelated = prior.reasons(np.array([[0, 1], [1, 0], [3, 4]]))
    assert '"Electric charge" comes' in forward
    assert backward is unrelated is None
    assert of_names(CHAIN, OFF).reasons(np.array([[0, 1]])) == [None]


def test_it_fades_for_names_that_it_lacks():
    covered, uncovered = of_names(CHAIN), of_names(MADE_UP)
    assert (
        uncovered.ancestry.traits["curriculum fit"].max() < 0.2 < 0.8 < covered.ancestry.traits["curriculum fit"].min()
    )
    assert np.abs(log_odds(uncovered) - log_odds(of_names(MADE_UP, OFF))).max() < 0.3


@pytest.mark.parametrize(
    ("beside", "subject"),
    [(["Mitochondrion", "Cytoplasm", "Ribosome"], "biology"), (["Battery", "Voltage", "Resistor"], "electricity")],
)
def test_the_other_names_tell_which_sense_is_meant(beside, subject):
    matches = of_names(["Cell", *beside]).ancestry.matches
    assert subject in matches.curriculum.entries[matches.sharp.argmax(axis=1)[0]].subject


def book(uses, stage=None):
    """A section for each made-up concept, whose explanation uses the concept at `uses`."""
    texts = [
        f"A {name} is what becomes of a {MADE_UP[used]}. Every {name} has a {MADE_UP[used]}."
        for name, used in zip(MADE_UP, uses, strict=True)
    ]
    each = np.arange(len(MADE_UP))
    lessons = Coverings(np.column_stack([each, each]), each * 0 + 2, each * 0 + 0.9, each * 0 + 1.0, each * 0)
    made = evidence(items(MADE_UP), items([f"Part {n}" for n in each], texts, each, stage))
    return prior_of(replace(made, coverings=lessons), "concept", OFF)


@pytest.mark.parametrize("uses", [[0, 0, 1, 0, 3, 2], [0, 0, 0, 2, 1, 4]])
def test_a_concept_needs_what_its_explanation_uses(uses):
    assert book(uses).needs.argmax(axis=1)[1:].tolist() == uses[1:]


def test_nothing_rests_on_a_later_grade():
    forward_reference = [5, 0, 1, 2, 3, 4]
    assert log_odds(book(forward_reference, [9, 9, 9, 9, 9, 12]))[5, 0] < -4 < log_odds(book(forward_reference))[5, 0]


def test_the_curriculum_is_quoted_only_about_the_concepts_themselves():
    names = ["Electric charge", "Electric currents", "Electric current meter", "Resistor"]
    own, similar = of_names(names).reasons(np.array([[0, 1], [0, 2]]))
    assert '"Electric charge" comes directly before "Electric current"' in own
    assert similar is None


def test_only_the_relevant_part_of_the_curriculum_is_embedded():
    reference = of_names(
        ["Mitochondrion", "Cytoplasm", "Ribosome", "Golgi apparatus", "Lysosome"]
    ).ancestry.matches.curriculum
    assert "cell-biology" in {reference.entries[entry].subject for entry in reference.owner}
    assert len(set(reference.owner)) < len(reference.entries) / 5
