"""Recordings are read in stretches, ahead of the model, in the sandbox."""

import os
from contextlib import closing

import numpy as np
import pytest

from prereq.core.errors import RejectedError
from prereq.ingest.speech import mixing, prefetch
from prereq.ingest.speech.windows import BLOCK


def sound(blocks):
    return np.concatenate([block.frames.ravel() for block in blocks])


@pytest.mark.parametrize("name", ["a.wav", "a.mp3", "a.mp4", "a.webm"])
def test_stretches_join_up(record, speech, name):
    file = record(name, (0, np.resize(speech, 3 * BLOCK + 9000)), rate=48_000)
    whole = sound(list(mixing.read_stretch(file, 0, 9))[:-1])
    joined = sound(block for first in (0, 2) for block in list(mixing.read_stretch(file, first, 2))[:-1])
    assert len(joined) == pytest.approx(len(whole), abs=512)
    # The seam may be off by the rounding of a time stamp, so compare loudness, a tenth of a second at a time.
    loudness = [each[: 3 * BLOCK // 1600 * 1600].reshape(-1, 1600).std(axis=1) for each in (whole, joined)]
    np.testing.assert_allclose(*loudness, atol=0.01)


def test_a_batch_goes_on_past_bad_and_skipped_files(record, speech, tmp_path, monkeypatch):
    monkeypatch.setattr(prefetch, "STRETCH", 1)
    long = np.resize(speech, 2 * BLOCK)
    files = [
        tmp_path / "gone.wav",
        tmp_path / "bad.wav",
        record("skipped.wav", (0, speech)),
        record("a.wav", (0, long)),
    ]
    files[1].write_text("not sound")
    with closing(prefetch.Prefetcher(files, 2)) as prefetcher:
        with pytest.raises(FileNotFoundError):
            next(prefetcher.blocks(files[0]))
        with pytest.raises(RejectedError, match=r"bad\.wav is damaged"):
            next(prefetcher.blocks(files[1]))
        np.testing.assert_allclose(sound(prefetcher.blocks(files[3])), long, atol=1e-4)


def test_a_read_that_hangs_is_stopped_and_is_no_rejection(tmp_path, monkeypatch):
    monkeypatch.setattr(prefetch, "LIMITS", prefetch.LIMITS._replace(seconds=1))
    os.mkfifo(file := tmp_path / "stalled.mp4")
    with pytest.raises(ChildProcessError, match=r"stalled\.mp4 was not read within"):
        prefetch.header(file, {})
