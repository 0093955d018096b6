"""Cuts a stream of sound at its pauses. Windows never overlap, so no word is heard twice."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np

RATE = 16_000
FRAME = 512  # samples

_SPEECH = 0.3  # low, because a lost word costs more than a little noise
_SHORTEST = 6  # frames of speech in a window: fewer are a click, or a hum that starts
_MARGIN = 16  # frames kept on each side of speech


@dataclass(frozen=True)
class Window:
    start: float
    sound: np.ndarray
    is_speech: np.ndarray  # for each frame

    @property
    def seconds(self) -> float:
        return len(self.sound) / RATE

    def speech_between(self, start: float, end: float) -> float:
        """Seconds of speech between two times in the window."""
        return float(self.is_speech[_frames(start) : _frames(end)].sum()) * FRAME / RATE

    def part(self, start: float, end: float) -> "Window":
        first, last = math.ceil(start * RATE / FRAME), math.floor(end * RATE / FRAME)
        sound = self.sound[first * FRAME : last * FRAME]
        return Window(self.start + first * FRAME / RATE, sound, self.is_speech[first:last])


def cut(blocks: Iterable[tuple[np.ndarray, np.ndarray]], longest: float) -> Iterator[Window]:
    """Windows of at most `longest` seconds that hold all the speech, from blocks of frames with their chances."""
    limit = int(longest * RATE / FRAME)
    frames, chances, passed = np.zeros((0, FRAME), np.float32), np.zeros(0), 0
    for block in chain(blocks, [None]):
        if block is not None:
            frames, chances = np.vstack([frames, block[0]]), np.concatenate([chances, block[1]])
        while len(frames) > (0 if block is None else limit + _MARGIN):
            is_speech = _smooth(chances, 7) > _SPEECH
            lead = int(is_speech.argmax()) if is_speech.any() else len(frames)
            if lead > _MARGIN:
                used = lead - _MARGIN
            elif lead == len(frames):
                return
            else:
                used = len(frames) if len(frames) <= limit else _pause(frames, chances, limit)
                end = min(used, np.flatnonzero(is_speech[:used])[-1] + 1 + _MARGIN)
                if is_speech[:end].sum() >= _SHORTEST:
                    yield Window(passed * FRAME / RATE, frames[:end].flatten(), is_speech[:end])
            frames, chances, passed = frames[used:], chances[used:], passed + used


def batches(windows: Iterable[Window], size: int) -> Iterator[list[Window]]:
    source = iter(windows)
    while batch := list(islice(source, size)):
        yield batch


def _pause(frames: np.ndarray, chances: np.ndarray, limit: int) -> int:
    """The frame, late in the window, that is least like speech. Loudness finds the gaps in unbroken talk."""
    loudness = frames.std(axis=1)
    cost = _smooth(chances + loudness / (loudness.mean() + 1e-9), 13)
    earliest = limit * 2 // 3
    return earliest + int(cost[earliest:limit].argmin())


def _smooth(values: np.ndarray, width: int) -> np.ndarray:
    weights = np.hanning(width + 2)[1:-1]
    return np.convolve(np.pad(values, width // 2, mode="edge"), weights / weights.sum(), mode="valid")


def _frames(seconds: float) -> int:
    return max(0, round(seconds * RATE / FRAME))
