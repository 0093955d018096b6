from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import average_precision_score

from prereq.core.pairs import Labels
from prereq.learn.models import combined


@pytest.fixture(scope="module")
def terse(subject):
    """Half of the concepts have lost the description that names their parent."""
    texts = [text if number % 2 else "" for number, text in enumerate(subject.concepts.texts)]
    return subject.evidence(subject.items(subject.concepts.titles, texts))


def answers(subject, is_picked):
    return {"concept": Labels(subject.pairs, is_picked.astype(np.int8), np.zeros(len(is_picked), bool))}


def true_edges(subject):
    return np.isin(subject.pairs @ [60, 1], subject.edges @ [60, 1])


def scores(subject, evidence, **more):
    return combined.fit(replace(evidence, **more), subject.settings)["concept"].score(subject.pairs)


def test_sound_picks_are_followed(subject, terse):
    truth = subject.truth[tuple(subject.pairs.T)]
    alone, helped = scores(subject, terse), scores(subject, terse, picks=answers(subject, true_edges(subject)))
    assert average_precision_score(truth, helped) > average_precision_score(truth, alone) + 0.2


@pytest.mark.parametrize("share", [0, 0.03, 1])
def test_picks_that_agree_with_nothing_change_next_to_nothing(subject, terse, share):
    at_random = np.random.default_rng(0).random(len(subject.pairs)) < share
    assert np.abs(scores(subject, terse, picks=answers(subject, at_random)) - scores(subject, terse)).max() < 0.03


def test_people_outrank_picks(subject, terse):
    denied = {**terse.labels, "concept": subject.labels(subject.edges[:3], 0)}
    scored = scores(subject, terse, labels=denied, picks=answers(subject, true_edges(subject)))
    assert scored[np.isin(subject.pairs @ [60, 1], subject.edges[:3] @ [60, 1])].max() < 0.01
