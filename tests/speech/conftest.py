"""graphs.flac is the sentences below, read by Piper's en_US-john-medium voice."""

from collections import Counter
from pathlib import Path

import av
import numpy as np
import pytest

from prereq.ingest.speech import audio, mixing

CODECS = {".wav": "pcm_s16le", ".flac": "flac", ".mp3": "mp3", ".mp4": "aac", ".mkv": "flac", ".webm": "libopus"}


@pytest.fixture(scope="session")
def clip():
    return Path(__file__).with_name("graphs.flac")


@pytest.fixture(scope="session")
def said():
    return "Today we study graphs. Dijkstra's algorithm finds the shortest path between two nodes."


@pytest.fixture(scope="session")
def speech(clip):
    return np.concatenate(list(audio.samples(clip, 0, 0, Counter())))[:, 0]


@pytest.fixture(scope="session")
def detect():
    """The blocks of a mono sound, with their probabilities of speech."""
    return lambda sound: mixing.mix([mixing.blocks([sound.astype(np.float32)[:, None]])])


@pytest.fixture
def record(tmp_path):
    """Save 16 kHz sounds, each given with its start in seconds, in the format that the name asks for."""

    def save(name, *parts, rate=16_000, layout="mono", options=None):
        file = tmp_path / name
        with av.open(str(file), "w", options=options) as container:
            stream = container.add_stream(CODECS[file.suffix], rate=rate, layout=layout)
            for start, sound in parts:
                frame = av.AudioFrame.from_ndarray(sound.astype(np.float32)[None], "flt", "mono")
                frame.sample_rate, frame.pts = 16_000, round(start * 16_000)
                container.mux(stream.encode(frame))
            container.mux(stream.encode(None))
        return file

    return save
