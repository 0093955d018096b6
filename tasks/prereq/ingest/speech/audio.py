"""Decodes video and audio files at 16 kHz, with their tracks and channels kept apart. It runs in the sandbox."""

import errno
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.container import InputContainer
from av.stream import Discard, Disposition

from prereq.core.errors import RejectedError
from prereq.ingest.speech.windows import RATE, Header

MAX_HOURS = 24

# FFmpeg goes by content, and its playlist formats would open other files and addresses.
_FORMATS = "aac,ac3,aiff,amr,asf,au,avi,caf,eac3,flac,flv,matroska,mov,mp3,mpeg,mpegts,mxf,ogg,rm,w64,wav,wv"
# These state their length. In the others FFmpeg guesses it from the bit rate.
_EXACT_LENGTH = {"flac", "matroska", "mov"}
_UNKNOWN_BYTES = 0x7F000000  # and any size above it
_GAP = 0.25  # seconds: a longer jump in the time stamps is a hole in the sound
# FFmpeg also answers bad content with system error numbers. Its own numbers are larger than any of those.
_CONTENT_ERRORS = {errno.EINVAL, errno.EPERM, errno.ENOSYS, errno.ERANGE, errno.EDOM}
_ALTERNATIVES = Disposition.dub | Disposition.comment | Disposition.visual_impaired | Disposition.descriptions


def header(file: Path) -> Header:
    """Where the file does not state its length, the packets are counted, which takes no decoding."""
    with _open(file) as container:
        chapters = [
            {"start": float(mark["start"] * (mark["time_base"] or 0)), "title": mark["metadata"].get("title", "")}
            for mark in container.chapters()
        ]
        seconds = _stated_length(container)
        if not 0 < seconds <= MAX_HOURS * 3600:
            packets = _packets(container, _tracks(container, file.name)[0])
            seconds = max((time + duration for time, duration, _ in packets), default=0.0)
    _check_length(seconds, file.name)
    return Header(seconds, chapters)


def tracks(file: Path) -> list[int]:
    with _open(file) as container:
        return [stream.index for stream in _tracks(container, file.name)]


def samples(file: Path, track: int, start: float, packets: Counter[str]) -> Iterator[np.ndarray]:
    """Arrays of float32 by sample and channel, from `start` on a player's clock. Counts good and bad `packets`."""
    with _open(file) as container:
        frames = _frames(container, container.streams[track], start, packets)
        yield from _resampled(frames, start, file.name)


def check_complete(file: Path, sound_ends: float) -> None:
    """Reject half a download. The picture may go on after the sound, so every stream counts."""
    with file.open("rb") as data:
        kind, size = data.read(4), data.read(4)
    # WAV, AVI and AIFF state their bytes, unless they were written to a pipe.
    stated_bytes = int.from_bytes(size, "big" if kind == b"FORM" else "little") if kind in (b"RIFF", b"FORM") else 0
    if file.stat().st_size < 0.98 * stated_bytes and stated_bytes < _UNKNOWN_BYTES:
        raise RejectedError(f"{file.name} is cut short: it has {file.stat().st_size:,} of its {stated_bytes:,} bytes.")
    with _open(file) as container:
        stated = _stated_length(container)
        if sound_ends >= 0.98 * stated - 1:
            return
        packets: Iterator[Any] = (packet for packet in container.demux() if packet.pts is not None)
        found = max((float((each.pts + (each.duration or 0)) * each.time_base) for each in packets), default=0.0)
    if found < 0.98 * stated - 1:
        raise RejectedError(f"{file.name} is cut short: it ends after {found:.0f} of its {stated:.0f} seconds.")


@contextmanager
def _open(file: Path) -> Iterator[InputContainer]:
    options = {"format_whitelist": _FORMATS}
    try:
        with av.open(str(file.absolute()), container_options=options, metadata_errors="replace") as container:
            yield container
    except av.FFmpegError as error:
        number = error.errno or 0
        if number in errno.errorcode and number not in _CONTENT_ERRORS and not _ends_early(file, number):
            raise OSError(number, error.strerror, str(file)) from error
        raise RejectedError(f"{file.name} is damaged, or is not video or audio: {error.strerror}.") from error


def _ends_early(file: Path, number: int) -> bool:
    """FFmpeg reports some truncated files as I/O errors. It is one of those if the disk gives every byte."""
    if number != errno.EIO:
        return False
    with file.open("rb") as data:
        while data.read(1 << 24):
            pass
    return True


def _stated_length(container: InputContainer) -> float:
    is_exact = container.format.name.split(",")[0] in _EXACT_LENGTH
    # The header that states an MP3's length also delays its start.
    is_exact |= container.format.name == "mp3" and bool(container.start_time)
    return (container.duration or 0) / av.time_base if is_exact else 0.0


def _check_length(seconds: float, name: str) -> None:
    if seconds > MAX_HOURS * 3600:
        raise RejectedError(f"{name} is longer than {MAX_HOURS} hours, the limit for a recording.")


def _tracks(container: InputContainer, name: str) -> list[Any]:
    """The track that a player starts with, then the others that are neither a translation nor a commentary."""
    streams = [stream for stream in container.streams.audio if stream.codec_context and stream.time_base]
    if not streams:
        raise RejectedError(f"{name} has no audio that can be decoded.")
    main, *others = sorted(
        streams, key=lambda one: (not one.disposition & Disposition.default, bool(one.disposition & _ALTERNATIVES))
    )
    return [
        main,
        *(
            stream
            for stream in others
            if len({main.language, stream.language} - {None, "und"}) < 2 and not stream.disposition & _ALTERNATIVES
        ),
    ]


def _packets(container: InputContainer, stream: Any) -> Iterator[tuple[float, float, Any]]:
    """Each with its time and duration. The clock goes on where joined recordings start theirs again."""
    for other in container.streams:
        if other.index != stream.index:
            other.discard = Discard.all
    tick, origin, expected = float(stream.time_base), (container.start_time or 0) / av.time_base, 0.0
    for number, packet in enumerate(container.demux(stream)):
        time = expected if packet.pts is None else packet.pts * tick - origin
        if number and time < expected - _GAP:
            origin, time = origin - (expected - time), expected
        duration = (packet.duration or 0) * tick
        expected = time + duration
        yield time, duration, packet


def _frames(container: InputContainer, stream: Any, start: float, count: Counter[str]) -> Iterator[tuple[float, Any]]:
    # Skipping packets is exact in every format, which seeking is not.
    for time, duration, packet in _packets(container, stream):
        if start and packet.size and time + duration < start:
            continue
        try:
            frames = packet.decode()
        except av.InvalidDataError:
            count["bad"] += 1
            continue
        count["good"] += bool(frames)
        for frame in frames:
            # The decoder may have trimmed the start of the packet.
            trimmed = 0 if frame.pts is None or packet.pts is None else frame.pts - packet.pts
            yield time + float(trimmed * stream.time_base), frame


def _resampled(frames: Iterable[tuple[float, Any]], start: float, name: str) -> Iterator[np.ndarray]:
    layout: Any = None  # the first frame's
    early, resampler, shape, clock = 0, av.AudioResampler(), None, None
    for time, frame in frames:
        if clock is None:
            layout, clock = frame.layout, min(time, start)
            early, gap = round((start - clock) * RATE), time - clock
        else:
            gap = time - clock if time - clock > _GAP else 0.0
        clock += gap + frame.samples / frame.sample_rate
        _check_length(clock, name)
        # Joined recordings change their rate or channels midway.
        if gap or shape != (frame.format.name, frame.layout.name, frame.sample_rate):
            yield from map(_array, resampler.resample(None))
            for left in range(round(gap * RATE), 0, -RATE):
                yield np.zeros((min(left, RATE), layout.nb_channels), np.float32)
            shape = (frame.format.name, frame.layout.name, frame.sample_rate)
            resampler = av.AudioResampler("flt", layout, RATE, frame_size=RATE)
        frame.pts = None
        for sound in map(_array, resampler.resample(frame)):
            yield sound[early:]
            early = max(0, early - len(sound))
    for sound in map(_array, resampler.resample(None)):
        yield sound[early:]


def _array(frame: av.AudioFrame) -> np.ndarray:
    return np.nan_to_num(frame.to_ndarray().reshape(frame.samples, -1)).clip(-4, 4)
