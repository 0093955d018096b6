"""Speech is found on whichever track or channel it is."""

import av
import numpy as np
import pytest
from av.stream import Disposition

from prereq.ingest.speech import mixing


@pytest.fixture
def mixed(tmp_path):
    """The sound that is transcribed from tracks, each a list of channels. `tags` are for the last track."""

    def mixed(*tracks, suffix=".mkv", language="eng", disposition=0):
        file = tmp_path / f"a{suffix}"
        with av.open(str(file), "w") as container:
            layouts = [{1: "mono", 2: "stereo", 6: "5.1"}.get(len(track), f"{len(track)} channels") for track in tracks]
            streams = [container.add_stream("pcm_f32le", rate=16_000, layout=layout) for layout in layouts]
            for stream in streams:
                stream.metadata["language"] = language if stream is streams[-1] else "eng"
            streams[-1].disposition = disposition
            for stream, layout, channels in zip(streams, layouts, tracks, strict=True):
                frame = av.AudioFrame.from_ndarray(np.stack(channels, 1).astype("f4").reshape(1, -1), "flt", layout)
                frame.sample_rate, frame.pts = 16_000, 0
                container.mux([*stream.encode(frame), *stream.encode(None)])
        *blocks, _ = mixing.read_stretch(file, 0, 10)
        return np.concatenate([block.frames.ravel() for block in blocks])[: len(tracks[0][0])]

    return mixed


def likeness(one, other):
    return abs(np.corrcoef(one, other)[0, 1])


def test_channels(mixed, speech):
    silence, noise = 0 * speech, np.random.default_rng(0).normal(0, 0.3, len(speech))
    for channels in [
        [speech, -speech],
        [speech + noise / 30, noise[::-1] / 30 - speech],
        [silence, speech],
        [noise, speech / 10],
        [silence, silence, silence, speech, silence, silence],
        [*[silence] * 11, speech],
    ]:
        assert likeness(mixed(channels, suffix=".wav"), speech) > 0.98


def test_a_microphone_on_the_second_track(mixed, speech):
    noise = np.random.default_rng(0).normal(0, 0.3, len(speech))
    assert likeness(mixed([0 * speech, 0 * speech], [speech]), speech) > 0.99
    assert likeness(mixed([noise], [speech]), speech) > 0.99


def test_speakers_who_take_turns_on_tracks_or_channels_are_both_kept(mixed, speech):
    first, second = np.concatenate([speech, 0 * speech]), np.concatenate([0 * speech, speech])
    assert likeness(mixed([first], [second]), first + second) > 0.99
    assert likeness(mixed([first, second]), first + second) > 0.99


def test_a_translation_or_a_commentary_is_left_out(mixed, speech):
    assert likeness(mixed([speech], [np.roll(speech, 3000)]), speech) > 0.99
    first, second = np.concatenate([speech, 0 * speech]), np.concatenate([0 * speech, speech])
    assert likeness(mixed([first], [second], language="fra"), first) > 0.99
    assert likeness(mixed([first], [second], disposition=Disposition.comment.value), first) > 0.99
