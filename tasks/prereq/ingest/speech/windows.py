"""Cuts a stream of sound at its pauses. Windows never overlap, so no word is transcribed twice."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from prereq.core.rows import Row

RATE = 16_000
FRAME = 512  # samples
BLOCK = 256 * FRAME
SPEECH = 0.3  # low, because a lost word costs more than a little noise

_SHORTEST = 6  # frames of speech in a window: fewer are a click, or a hum that starts
_MARGIN = 16  # frames kept on each side of speech
_BREAK = 160  # frames without speech that end a window
_SLACK = 156  # frames before its limit in which a window ends at the best pause


class Header(NamedTuple):
    seconds: float
    chapters: list[Row]  # the `start` and `title` of each


class Block(NamedTuple):
    frames: np.ndarray  # a row of samples for each
    probabilities: np.ndarray  # that each is speech


@dataclass(frozen=True)
class Window:
    start: float
    sound: np.ndarray
    is_speech: np.ndarray  # for each frame

    @property
    def seconds(self) -> float:
        return len(self.sound) / RATE

    @property
    def speech_seconds(self) -> float:
        return float(self.is_speech.sum()) * FRAME / RATE

    def halves(self) -> tuple["Window", "Window"]:
        """Split at a pause in the middle third."""
        frames = self.sound.reshape(-1, FRAME)
        at = _pause(frames, self.is_speech, len(frames) // 3, len(frames) * 2 // 3)
        return (
            Window(self.start, self.sound[: at * FRAME], self.is_speech[:at]),
            Window(self.start + at * FRAME / RATE, self.sound[at * FRAME :], self.is_speech[at:]),
        )


def cut(blocks: Iterable[Block], longest: float) -> Iterator[Window]:
    """Windows of at most `longest` seconds that hold all the speech."""
    limit = int(longest * RATE / FRAME)
    frames, probabilities, passed = np.zeros((0, FRAME), np.float32), np.zeros(0), 0
    for block in chain(blocks, [None]):
        if block is not None:
            frames, probabilities = np.vstack([frames, block[0]]), np.concatenate([probabilities, block[1]])
        while len(frames) > (0 if block is None else limit + _MARGIN):
            is_speech = _smooth(probabilities, 7) > SPEECH
            lead = int(is_speech.argmax()) if is_speech.any() else len(frames)
            if lead > _MARGIN:
                used = lead - _MARGIN
            elif lead == len(frames):
                return
            else:
                used = _first_break(is_speech[:limit]) or (
                    len(frames)
                    if len(frames) <= limit
                    else _pause(frames, probabilities, max(limit - _SLACK, limit // 2), limit)
                )
                end = min(used, np.flatnonzero(is_speech[:used])[-1] + 1 + _MARGIN)
                if is_speech[:end].sum() >= _SHORTEST or (passed and is_speech[0]):  # the end of a word that was cut
                    yield Window(passed * FRAME / RATE, frames[:end].flatten(), is_speech[:end])
            frames, probabilities, passed = frames[used:], probabilities[used:], passed + used


def batches(windows: Iterable[Window], size: int) -> Iterator[list[Window]]:
    source = iter(windows)
    while batch := list(islice(source, size)):
        yield batch


def _first_break(is_speech: np.ndarray) -> int | None:
    speech = np.flatnonzero(is_speech)
    breaks = np.flatnonzero(np.diff(speech) > _BREAK)
    return int(speech[breaks[0]]) + 1 + _MARGIN if len(breaks) else None


def _pause(frames: np.ndarray, probabilities: np.ndarray, earliest: int, limit: int) -> int:
    """The frame in a range that is least like speech. Loudness finds the gaps in unbroken talk."""
    loudness = frames.std(axis=1)
    cost = _smooth(probabilities + loudness / (loudness.mean() + 1e-9), 13)
    return earliest + int(cost[earliest:limit].argmin())


def _smooth(values: np.ndarray, width: int) -> np.ndarray:
    weights = np.hanning(width + 2)[1:-1]
    return np.convolve(np.pad(values, width // 2, mode="edge"), weights / weights.sum(), mode="valid")
