import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prereq.ingest.speech.windows import FRAME, RATE, cut


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(st.tuples(st.booleans(), st.integers(12, 400)), min_size=1, max_size=8), st.integers(20, 300))
def test_each_frame_of_speech_is_in_exactly_one_window(runs, block):
    probabilities = np.concatenate([np.full(length, float(is_speech)) for is_speech, length in runs])
    frames = np.arange(len(probabilities), dtype=np.float32)[:, None].repeat(FRAME, 1)  # each holds its own number
    blocks = ((frames[at : at + block], probabilities[at : at + block]) for at in range(0, len(frames), block))
    uses = np.zeros(len(frames))
    for window in cut(blocks, 5):
        assert window.seconds <= 5
        assert window.start == pytest.approx(window.sound[0] * FRAME / RATE)
        uses[window.sound[::FRAME].astype(int)] += 1
    assert uses.max() <= 1
    assert uses[probabilities == 1].all()


def test_cuts_fall_in_pauses(speech, detect):
    sound = np.tile(speech, 6)
    found = list(cut(detect(sound), 10))
    assert len(found) >= 4
    for window in found[1:]:
        assert window.sound[: RATE // 20].std() < sound.std() / 10


@pytest.mark.parametrize("level", [0, 1e-4, 0.1])
def test_silence_and_hiss_have_no_windows(level, detect):
    noise = np.random.default_rng(0).normal(0, level, 20 * RATE).astype(np.float32)
    assert not list(cut(detect(noise), 10))


def test_no_sound_has_no_windows(detect):
    assert not list(cut(detect(np.zeros(0)), 10))


def test_faint_speech_is_found(speech, detect):
    [window] = cut(detect(speech / 300), 10)
    assert window.is_speech.mean() > 0.6


def test_memory_is_flat_over_three_hours():
    frames = np.ones((256, FRAME), np.float32)
    count = 3 * 3600 * RATE // frames.size
    tracemalloc.start()
    seconds = sum(window.seconds for window in cut(((frames, np.ones(256)) for _ in range(count)), 29))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert seconds == pytest.approx(count * frames.size / RATE)
    assert peak < 20e6  # the sound is 690 MB
