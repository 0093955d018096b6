"""Decodes the windows of many recordings in common batches, and guards against skipped speech and repetition loops."""

import zlib
from collections import Counter, deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, islice, zip_longest
from typing import Any, NamedTuple, Protocol

import numpy as np

from prereq.core.errors import RejectedError
from prereq.ingest.speech import runtime, windows
from prereq.ingest.speech.segments import Segment
from prereq.ingest.speech.whisper import tokens
from prereq.ingest.speech.whisper.glossary import Glossary
from prereq.ingest.speech.whisper.timing import Clock
from prereq.ingest.speech.whisper.tokens import Vocabulary
from prereq.ingest.speech.windows import Block, Window

LONGEST = 30.0  # seconds in a window

_OPENING = 3  # windows from which a recording's language is told
_MAX_COMPRESSION_RATIO = 2.4  # text that compresses better than this repeats itself
_MIN_LOG_PROBABILITY = -1.0  # mean, of a token
_MIN_TOKEN_RATE = 2.0  # in a second of speech. English has about 4, and other languages more
_MIN_SPEAKING_RATE, _MAX_SPEAKING_RATE = 1.5, 25  # characters in a second of speech. English has about 15
_RETRIES = 2
_SHORTEST_SPLIT = 4.0  # seconds


class Network(Protocol):
    batch_size: int

    def encode(self, sounds: list[np.ndarray]) -> Any: ...

    def languages(self, encoded: Any) -> list[dict[str, float]]: ...

    def generate(self, encoded: Any, prompts: list[list[int]]) -> list[tuple[list[int], float]]:
        """For each window, the tokens and their mean log-probability. The prompts are of one length."""


@dataclass(eq=False)
class Recording:
    language: str | None
    clock: Clock = field(default_factory=Clock)
    segments: list[Segment] = field(default_factory=list)
    fault: RejectedError | OSError | None = None
    is_read: bool = False


class _Job(NamedTuple):
    recording: Recording
    window: Window
    retries: int = 0


class Whisper:
    def __init__(self, network: Network, vocabulary: Vocabulary) -> None:
        self._network, self._vocabulary = network, vocabulary

    def transcribe(
        self, sounds: Iterable[Iterable[Block]], terms: Sequence[str], language: str | None
    ) -> Generator[Recording, None, None]:
        """Each recording in turn, as soon as it is finished. One that cannot be read has a `fault`."""
        glossary = Glossary(terms, self._vocabulary.encode)
        started: deque[Recording] = deque()
        groups = _job_groups(sounds, language, started)
        waiting: deque[list[_Job]] = deque()
        size = self._network.batch_size
        with ThreadPoolExecutor(1) as reader:  # it cuts the next batch while the network has this one
            coming = reader.submit(_cut_ahead, groups, size)
            while True:
                waiting += coming.result()
                read = {recording for recording in started if recording.is_read}
                batch = _take(waiting, size)
                coming = reader.submit(_cut_ahead, groups, size - len(waiting))
                waiting.extendleft([job] for job in (self._decode(batch, glossary) if batch else []))
                read -= {job.recording for group in waiting for job in group}
                while read and started[0] in read:
                    read.remove(started[0])
                    started[0].segments.sort()
                    yield started.popleft()
                if not batch:
                    return

    def _decode(self, batch: list[_Job], glossary: Glossary) -> list[_Job]:
        """Adds to each recording's segments, and returns the halves of the windows that went wrong."""
        encoded = self._network.encode([job.window.sound for job in batch])
        self._detect_languages(encoded, batch)
        answers = self._generate(encoded, batch, [[] if job.retries else glossary.always for job in batch])
        misspelt = [glossary.misspelt(self._vocabulary.decode(output)) for output, _ in answers]
        if places := [place for place, found in enumerate(misspelt) if found]:
            others = list(filter(None, chain(*zip_longest(*misspelt))))
            hints = [misspelt[place] + others for place in places]
            better = self._generate(encoded[places], [batch[place] for place in places], hints)
            for place, answer in zip(places, better, strict=True):
                answers[place] = answer
        again = []
        for (recording, window, retries), (output, confidence) in zip(batch, answers, strict=True):
            text, speech = self._vocabulary.decode(output), window.speech_seconds
            loops, is_guessed = _loops(text), confidence <= _MIN_LOG_PROBABILITY
            # Many scripts take several tokens a letter, so the output can reach its limit before the speech ends.
            is_cut_off = len(output) >= tokens.MAX_TOKENS - 1 and not loops
            is_bad = loops or is_guessed or (len(output) < _MIN_TOKEN_RATE * speech and not retries)
            if window.seconds > _SHORTEST_SPLIT and (is_cut_off or (is_bad and retries < _RETRIES)):
                again += [_Job(recording, half, retries + is_bad) for half in window.halves()]
            elif not is_guessed and speech <= len(text) / _MIN_SPEAKING_RATE + 2:  # no "Thank you" for a long tune
                # People repeat themselves too, so it stands if there was time to say it.
                while len(text) > _MAX_SPEAKING_RATE * window.seconds and _loops(text):
                    text = text[:-1].rpartition(" ")[0]
                recording.segments += recording.clock.segments(window, text)
        return again

    def _detect_languages(self, encoded: Any, batch: list[_Job]) -> None:
        openings: dict[Recording, list[int]] = {}
        for place, job in enumerate(batch):
            if self._vocabulary.languages and not job.recording.language:
                openings.setdefault(job.recording, []).append(place)
        places = [place for own in openings.values() for place in own[:_OPENING]]
        votes: dict[Recording, Counter[str]] = {recording: Counter() for recording in openings}
        for place, found in zip(places, self._network.languages(encoded[places]) if places else [], strict=True):
            recording, window, _ = batch[place]
            votes[recording].update({token: chance * window.speech_seconds for token, chance in found.items()})
        for recording, counted in votes.items():
            recording.language = counted.most_common(1)[0][0].strip("<|>")

    def _generate(self, encoded: Any, batch: list[_Job], terms: list[list[str]]) -> list[tuple[list[int], float]]:
        prompts = [self._vocabulary.prompt(own, job.recording.language) for own, job in zip(terms, batch, strict=True)]
        answers: dict[int, tuple[list[int], float]] = {}
        for length in set(map(len, prompts)):
            places = [place for place, prompt in enumerate(prompts) if len(prompt) == length]
            own = encoded if len(places) == len(batch) else encoded[places]
            answers |= dict(zip(places, self._network.generate(own, [prompts[place] for place in places]), strict=True))
        return [answers[place] for place in range(len(batch))]


@lru_cache(1)
def load(model: str, device: str) -> Whisper:
    folder = runtime.checkpoint(model, "whisper")
    if runtime.uses_gpu(device):
        from prereq.ingest.speech.whisper import gpu

        return Whisper(gpu.Network(folder), Vocabulary(folder))
    from prereq.ingest.speech.whisper import cpu

    return Whisper(cpu.Network(folder), Vocabulary(folder))


def _job_groups(
    sounds: Iterable[Iterable[Block]], language: str | None, started: deque[Recording]
) -> Iterator[list[_Job]]:
    """A recording's opening windows stay together, so that its language does not depend on the others."""
    for blocks in sounds:
        started.append(recording := Recording(language))
        jobs = (_Job(recording, window) for window in windows.cut(recording.clock.without_silences(blocks), LONGEST))
        try:
            yield list(islice(jobs, _OPENING))
            yield from ([job] for job in jobs)
        except (RejectedError, OSError) as fault:
            recording.fault = fault
        recording.is_read = True


def _cut_ahead(groups: Iterator[list[_Job]], size: int) -> list[list[_Job]]:
    found = []
    while size > 0 and (group := next(groups, None)) is not None:
        found += [group] if group else []
        size -= len(group)
    return found


def _take(waiting: deque[list[_Job]], size: int) -> list[_Job]:
    batch: list[_Job] = []
    while waiting and len(batch) < size:
        batch += waiting.popleft()
    return batch


def _loops(text: str) -> bool:
    # A byte for each letter: in UTF-8, ordinary Hindi or Thai compresses as well as a loop does.
    letters = bytes(ord(letter) % 256 for letter in text)
    return len(letters) > _MAX_COMPRESSION_RATIO * len(zlib.compress(letters))
