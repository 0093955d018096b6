from contextlib import closing
from fractions import Fraction

import av
import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from prereq.core.errors import RejectedError
from prereq.ingest.speech import audio, prefetch


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    """A child for each of these files would take most of the time. test_prefetch.py uses the sandbox."""
    monkeypatch.setattr(prefetch.sandbox, "stream", lambda function, *_: iter(function()))


def tone(seconds):
    return 0.5 * np.sin(2 * np.pi * 440 * np.arange(seconds * 16_000) / 16_000)


def decoded(file):
    with closing(prefetch.Prefetcher([file], 2)) as prefetcher:
        return np.concatenate([np.zeros(0), *(block.frames.ravel() for block in prefetcher.blocks(file))])


@pytest.mark.parametrize("name", ["a.wav", "a.flac", "a.mp3", "a.mp4", "a.webm", "a: 100%d.mkv"])
def test_stereo_at_48_khz_becomes_mono_at_16(record, name):
    sound = decoded(record(name, (0, tone(3)), rate=48_000, layout="stereo"))
    assert len(sound) == pytest.approx(48_000, abs=1300)
    assert np.abs(np.fft.rfft(sound[16_000:32_000])).argmax() == 440


def test_a_late_start_and_a_hole_keep_the_players_clock(record):
    sound = decoded(record("a.mkv", (0, tone(2)), (10, tone(2))))
    assert len(sound) == pytest.approx(12 * 16_000, abs=2000)
    assert not sound[3 * 16_000 : 9 * 16_000].any()


def test_the_rate_may_change_midway(record, tmp_path):
    bare = {"write_xing": "0", "id3v2_version": "0"}
    parts = [record(f"{rate}.mp3", (0, tone(2)), rate=rate, options=bare) for rate in (44_100, 22_050)]
    (tmp_path / "joined.mp3").write_bytes(b"".join(part.read_bytes() for part in parts))
    assert len(decoded(tmp_path / "joined.mp3")) == pytest.approx(64_000, abs=4000)


def test_a_video_without_sound_is_rejected(tmp_path):
    with av.open(str(tmp_path / "slides.mp4"), "w") as container:
        stream = container.add_stream("mpeg4", rate=1, width=16, height=16)
        container.mux([*stream.encode(av.VideoFrame(16, 16, "yuv420p")), *stream.encode(None)])
    with pytest.raises(RejectedError, match=r"slides\.mp4 has no audio"):
        decoded(tmp_path / "slides.mp4")


def test_chapter_marks_are_read(tmp_path):
    with av.open(str(tmp_path / "a.mkv"), "w") as container:
        stream = container.add_stream("flac", rate=16_000, layout="mono")
        marks = enumerate(["Sets", "Maps"])
        container.set_chapters(
            [
                {"id": n + 1, "start": n, "end": n + 1, "time_base": Fraction(1), "metadata": {"title": t}}
                for n, t in marks
            ]
        )
        frame = av.AudioFrame.from_ndarray(np.zeros((1, 32_000), np.float32), "flt", "mono")
        frame.sample_rate, frame.pts = 16_000, 0
        container.mux([*stream.encode(frame), *stream.encode(None)])
    assert audio.header(tmp_path / "a.mkv").chapters == [{"start": 0, "title": "Sets"}, {"start": 1, "title": "Maps"}]


@pytest.mark.parametrize(
    ("name", "options"),
    [("a.mp4", {"movflags": "faststart"}), *((f"a.{suffix}", {}) for suffix in ("mp4", "mkv", "flac", "wav", "mp3"))],
)
def test_half_a_download_is_rejected(record, name, options):
    file = record(name, (0, tone(12)), options=options)
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])
    with pytest.raises(RejectedError, match=r"damaged|cut short"):
        decoded(file)


def test_a_playlist_is_not_followed(record, tmp_path):
    record("other.wav", (0, tone(1)))
    (tmp_path / "list.mp4").write_text("ffconcat version 1.0\nfile other.wav\n")
    with pytest.raises(RejectedError, match="not video or audio"):
        decoded(tmp_path / "list.mp4")


def test_a_recording_past_the_limit_is_rejected(record):
    with pytest.raises(RejectedError, match="longer than 24 hours"):
        decoded(record("a.mkv", (0, tone(1)), (25 * 3600, tone(1))))


@settings(derandomize=True, max_examples=25, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(["a.mp4", "a.mp3", "a.wav", "a.mkv"]), st.floats(0, 1), st.binary(max_size=60))
def test_damage_gives_sound_or_a_rejection(record, name, place, junk):
    file = record(name, (0, tone(1)))
    data = file.read_bytes()
    at = int(place**3 * len(data))
    file.write_bytes(data[:at] + junk + data[at + 60 :] if junk else data[:at])
    try:
        assert np.isfinite(decoded(file)).all()
    except RejectedError as error:
        assert name in str(error)
