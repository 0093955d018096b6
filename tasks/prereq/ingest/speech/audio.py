"""Streams the sound of a video or audio file as 16 kHz mono."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

import av
import numpy as np
from av.container import InputContainer

from prereq.core.errors import RejectedError
from prereq.ingest.speech.windows import RATE

MAX_HOURS = 24

# FFmpeg goes by content, and its playlist formats would open other files and addresses.
_FORMATS = "aac,ac3,aiff,amr,asf,au,avi,caf,eac3,flac,flv,matroska,mov,mp3,mpeg,mpegts,mxf,ogg,rm,w64,wav,wv"
# These state their length. In the others FFmpeg guesses it from the bit rate.
_EXACT_LENGTH = {"flac", "matroska", "mov"}
_BAD_PACKETS = 0.01
_GAP = 0.25  # seconds: a longer jump in the time stamps is a hole in the sound


def samples(file: Path) -> Iterator[np.ndarray]:
    """Blocks of float32 samples, on the clock that a player shows."""
    try:
        with _open(file) as container:
            if (container.duration or 0) > MAX_HOURS * 3600 * av.time_base:
                _check_length(_measured_seconds(file), file.name)
            yield from _resampled(_frames(container, file.name), (container.start_time or 0) / av.time_base, file.name)
    except av.FFmpegError as error:
        if isinstance(error, FileNotFoundError | PermissionError | MemoryError):  # no fault of the content
            raise
        raise RejectedError(f"{file.name} is damaged, or is not video or audio: {error.strerror}.") from error


def _open(file: Path) -> InputContainer:
    return av.open(str(file.absolute()), container_options={"format_whitelist": _FORMATS}, metadata_errors="replace")


def _measured_seconds(file: Path) -> float:
    """The length that a file states may be a guess. Adding up its packets takes no decoding."""
    with _open(file) as container:
        stream = container.streams.best("audio")
        if stream is None or stream.time_base is None:
            return 0
        return float(sum(packet.duration or 0 for packet in container.demux(stream)) * stream.time_base)


def _check_length(seconds: float, name: str) -> None:
    if seconds > MAX_HOURS * 3600:
        raise RejectedError(f"{name} is longer than {MAX_HOURS} hours, the limit for a recording.")


def _frames(container: InputContainer, name: str) -> Iterator[av.AudioFrame]:
    stream = container.streams.best("audio")
    if stream is None:
        raise RejectedError(f"{name} has no audio.")
    good = bad = 0
    last_packets: dict[int, Any] = {}
    for packet in container.demux():
        if packet.pts is not None:
            last_packets[packet.stream_index] = packet
        if packet.stream is not stream:
            continue
        try:
            frames = cast(list[av.AudioFrame], packet.decode())
        except av.InvalidDataError:
            bad += 1
            continue
        good += len(frames)
        yield from frames
    if not good:
        raise RejectedError(f"{name} has no audio that can be decoded.")
    if bad > 2 + _BAD_PACKETS * good:
        raise RejectedError(f"{name} is damaged: {bad} of its {good + bad} audio packets cannot be decoded.")
    if container.format.name.split(",")[0] in _EXACT_LENGTH and container.duration and last_packets:
        stated = container.duration / av.time_base
        found = max(float((last.pts + (last.duration or 0)) * last.time_base) for last in last_packets.values())
        if found < 0.98 * stated - 1:
            raise RejectedError(f"{name} is cut short: it ends after {found:.0f} of its {stated:.0f} seconds.")


def _resampled(frames: Iterator[av.AudioFrame], origin: float, name: str) -> Iterator[np.ndarray]:
    resampler, shape, clock = av.AudioResampler(), None, 0.0
    for frame in frames:
        gap = 0.0 if frame.time is None else frame.time - origin - clock
        gap = gap if gap > _GAP else 0.0
        clock += gap + frame.samples / frame.sample_rate
        _check_length(clock, name)
        # Joined recordings change their rate or channels midway.
        if gap or shape != (frame.format.name, frame.layout.name, frame.sample_rate):
            yield from _arrays(resampler.resample(None))
            for left in range(round(gap * RATE), 0, -RATE):
                yield np.zeros(min(left, RATE), np.float32)
            shape = (frame.format.name, frame.layout.name, frame.sample_rate)
            resampler = av.AudioResampler("flt", "mono", RATE, frame_size=RATE)
        frame.pts = None
        yield from _arrays(resampler.resample(frame))
    yield from _arrays(resampler.resample(None))


def _arrays(frames: list[av.AudioFrame]) -> list[np.ndarray]:
    return [np.nan_to_num(frame.to_ndarray()[0]).clip(-4, 4) for frame in frames]
