"""Makes one signal of the tracks and channels that carry speech.

A plain downmix of the first track loses a microphone that has a track of its own, cancels channels of opposite
polarity, and buries a voice under the music or hum of another channel.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from pathlib import Path
from typing import NamedTuple

import numpy as np

from prereq.ingest.speech import audio
from prereq.ingest.speech.vad import Detector
from prereq.ingest.speech.windows import BLOCK, FRAME, RATE, SPEECH, Block

_SAME = 0.99  # the correlation of channels that carry one signal
_OPPOSED = -0.2  # the correlation below which a channel is inverted


class Voice(NamedTuple):
    sound: np.ndarray
    probabilities: np.ndarray

    @property
    def is_speech(self) -> np.ndarray:
        return self.probabilities > SPEECH


def read_stretch(file: Path, first: int, count: int) -> Iterator[Block | Counter[str]]:
    """`count` blocks from block `first` on, or fewer at the end. Then the main track's count of packets."""
    warm_up = min(first, 1)  # for the decoder and the detector, which both remember
    start = (first - warm_up) * BLOCK / RATE
    packets: dict[int, Counter[str]] = {track: Counter() for track in audio.tracks(file)}
    tracks = [blocks(audio.samples(file, track, start, counter)) for track, counter in packets.items()]
    ends, done = start, 0
    for done, block in enumerate(islice(mix(tracks), warm_up + count), 1):
        ends += block.frames.size / RATE
        if done > warm_up:
            yield block
    if done < warm_up + count:
        audio.check_complete(file, ends if done else 0)
    yield next(iter(packets.values()))


def blocks(sounds: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
    """Arrays by sample and channel, regrouped into blocks of whole frames."""
    held: list[np.ndarray] = []
    for sound in sounds:
        held.append(sound)
        if (size := sum(map(len, held))) >= BLOCK:
            *whole, rest = np.split(np.concatenate(held), range(BLOCK, size + 1, BLOCK))
            yield from whole
            held = [rest]
    if size := sum(map(len, held)):
        yield np.pad(np.concatenate(held), [(0, -size % FRAME), (0, 0)])


def mix(tracks: list[Iterator[np.ndarray]]) -> Iterator[Block]:
    """A further track is added where it speaks while the earlier ones do not. Else it is a copy or a translation."""
    detectors: list[dict[int, Detector]] = [defaultdict(Detector) for _ in tracks]
    for parts in zip_longest(*tracks):
        size = max(len(part) for part in parts if part is not None)
        voices = [
            _downmix(np.pad(part, [(0, size - len(part)), (0, 0)]), its_detectors)
            for part, its_detectors in zip(parts, detectors, strict=True)
            if part is not None
        ]
        mixed, *others = _speaking(voices)
        for other in others:
            if (other.is_speech & mixed.is_speech).sum() < other.is_speech.sum() / 2:
                mixed = _added(mixed, other)
        yield Block(mixed.sound.reshape(-1, FRAME), mixed.probabilities)


def _downmix(block: np.ndarray, detectors: dict[int, Detector]) -> Voice:
    signals: dict[int, np.ndarray] = {}
    for number, channel in enumerate(np.ascontiguousarray(block.T)):
        # Most stereo is one signal twice, and detection costs more than decoding.
        if channel.any() and not any(abs(_correlation(channel, other)) > _SAME for other in signals.values()):
            signals[number] = channel
    if not signals:
        return Voice(block[:, 0], np.zeros(len(block) // FRAME, np.float32))
    mixed, *others = _speaking([Voice(sound, detectors[n].probabilities(sound)) for n, sound in signals.items()])
    for other in others:
        mixed = _added(mixed, other)
    return mixed


def _speaking(voices: list[Voice]) -> list[Voice]:
    """If none speaks, the one that comes closest, since a word may start or end in this block."""
    return [voice for voice in voices if voice.is_speech.any()] or [
        max(voices, key=lambda one: one.probabilities.max())
    ]


def _added(one: Voice, other: Voice) -> Voice:
    sound = one.sound - other.sound if _correlation(one.sound, other.sound) < _OPPOSED else one.sound + other.sound
    return Voice(sound, np.maximum(one.probabilities, other.probabilities))


def _correlation(one: np.ndarray, other: np.ndarray) -> float:
    return float(one @ other) / (float(np.linalg.norm(one)) * float(np.linalg.norm(other)) + 1e-20)
