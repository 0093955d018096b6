import numpy as np
import pytest

from prereq.text import fine_tune as module
from prereq.text.cosines import unit_rows
from prereq.text.fine_tune import fine_tune

GROUPS = [[f"{subject}{letter}" for letter in "abcdefghijklmnopqrst"] for subject in ("heat", "cell")]
VOCABULARY = [*GROUPS[0], *GROUPS[1], "unused"]


pytestmark = pytest.mark.usefixtures("private_cache")


@pytest.fixture
def start():
    return unit_rows(np.random.default_rng(0).normal(size=(len(VOCABULARY), 16)))


@pytest.fixture
def texts():
    rng = np.random.default_rng(0)
    return [" ".join(rng.choice(group, 50)) for _ in range(60) for group in GROUPS]


def separation(vectors):
    heat, cell = vectors[:20], vectors[20:40]
    return (heat @ heat.T).mean() - (heat @ cell.T).mean()


def test_words_that_share_texts_move_together_and_others_stay(start, texts):
    tuned = fine_tune(VOCABULARY, start, texts)
    assert separation(tuned) > separation(start) + 0.1
    assert tuned[-1] == pytest.approx(start[-1], abs=1e-6)


def test_the_lock_factor_holds_vectors_near_their_start(start, texts, monkeypatch):
    locked = fine_tune(VOCABULARY, start, texts)
    monkeypatch.setattr(module, "LOCK_FACTOR", 1.0)
    free = module._tuned(VOCABULARY, start, texts, seed=0)
    assert (locked * start).sum() > (free * start).sum()


def test_a_word_with_no_vector_is_learned(start, texts):
    start[0] = 0
    tuned = fine_tune(VOCABULARY, start, texts)
    assert (tuned[1:20] @ tuned[0]).mean() > (tuned[20:40] @ tuned[0]).mean() + 0.2


def test_a_cached_result_is_what_a_new_run_gives(start, texts):
    assert fine_tune(VOCABULARY, start, texts).tolist() == module._tuned(VOCABULARY, start, texts, seed=0).tolist()
    assert fine_tune(VOCABULARY, start, texts[:10]).tolist() != fine_tune(VOCABULARY, start, texts).tolist()


def test_no_text_changes_nothing(start):
    assert fine_tune(VOCABULARY, start, ["", "nothing known"]).tolist() == start.tolist()
