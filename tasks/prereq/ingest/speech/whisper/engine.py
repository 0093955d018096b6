"""Turns windows of speech into timed phrases, and guards against skipped speech and repetition loops."""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, zip_longest
from typing import Any, Protocol

import numpy as np

from prereq.ingest.speech import runtime
from prereq.ingest.speech.segments import Segment
from prereq.ingest.speech.whisper import tokens
from prereq.ingest.speech.whisper.glossary import Glossary
from prereq.ingest.speech.whisper.tokens import Vocabulary
from prereq.ingest.speech.windows import RATE, Window, batches

LONGEST = 29.0  # seconds: near its limit of 30 whisper leaves the last phrase for a window that never comes

_BEAMS, _RETRY_BEAMS = 1, 5
_MIN_SKIPPED_SECONDS = 1.0  # seconds of speech outside every phrase that are worth decoding again
_MAX_COMPRESSION_RATIO = 2.4  # text that compresses better than this repeats itself
_MIN_LOG_PROBABILITY = -1.0  # mean, of a token
_MIN_SPEAKING_RATE, _MAX_SPEAKING_RATE = 1.5, 25  # characters in a second of speech. English has about 15
_RETRIES = 2
_SHORTEST_SPLIT = 4.0  # seconds


class Network(Protocol):
    batch_size: int
    mel_filters: np.ndarray

    def encode(self, spectrograms: np.ndarray) -> Any: ...

    def languages(self, encoded: Any) -> list[dict[str, float]]: ...

    def generate(self, encoded: Any, prompt: list[int], beams: int) -> list[tuple[list[int], float]]:
        """For each window, the tokens and their mean log-probability."""


class Whisper:
    def __init__(self, network: Network, vocabulary: Vocabulary) -> None:
        self._network, self._vocabulary = network, vocabulary
        self._glossary = lru_cache(1)(lambda terms: Glossary(terms, vocabulary.encode))

    def transcribe(self, windows: Iterable[Window], terms: Sequence[str], language: str | None) -> Iterator[Segment]:
        glossary = self._glossary(tuple(terms))
        for batch in batches(windows, self._network.batch_size):
            encoded = self._encode(batch)
            language = language or self._language(encoded[:3], batch[:3])
            drafts = self._decode(encoded, batch, glossary.always, language, _BEAMS)
            misspelt = [glossary.misspelt(_text(draft)) for draft in drafts]
            if again := [index for index, found in enumerate(misspelt) if found]:
                hints = dict.fromkeys(filter(None, chain(*zip_longest(*misspelt))))
                better = self._decode(encoded[again], [batch[index] for index in again], hints, language, _BEAMS)
                for index, draft in zip(again, better, strict=True):
                    drafts[index] = draft
            for window, draft in zip(batch, drafts, strict=True):
                yield from self._repaired(window, draft, language, _RETRIES)

    def _repaired(self, window: Window, draft: list[Segment], language: str | None, retries: int) -> Iterator[Segment]:
        """The draft on the recording's clock, less hallucinations, plus a second pass over what was skipped."""
        # People repeat themselves too, so the last pass stands if there was time to say it.
        if retries or len(_text(draft)) > _MAX_SPEAKING_RATE * window.seconds:
            draft = _before_loop(draft)
        kept = [phrase for phrase in draft if _is_credible(phrase, window)]
        done_until = 0.0
        for start, end, text in [*kept, Segment(window.seconds, window.seconds, "")]:
            if retries and window.speech_between(done_until, start) > _MIN_SKIPPED_SECONDS:
                rest = window.part(done_until, start)
                [retry] = self._decode(self._encode([rest]), [rest], [], language, _RETRY_BEAMS)
                yield from self._repaired(
                    rest, retry, language, retries - 1 if rest.seconds < window.seconds - 1 else 0
                )
            if text:
                first, last = window.speech_span(start, end)
                yield Segment(window.start + first, window.start + last, text)
            done_until = end

    def _encode(self, batch: list[Window]) -> Any:
        return self._network.encode(np.stack([spectrogram(each.sound, self._network.mel_filters) for each in batch]))

    def _language(self, encoded: Any, batch: list[Window]) -> str | None:
        if not self._vocabulary.languages:
            return None
        votes: Counter[str] = Counter()
        for window, found in zip(batch, self._network.languages(encoded), strict=True):
            votes.update({token: probability * window.is_speech.sum() for token, probability in found.items()})
        return votes.most_common(1)[0][0].strip("<|>")

    def _decode(
        self, encoded: Any, batch: list[Window], terms: Iterable[str], language: str | None, beams: int
    ) -> list[list[Segment]]:
        terms = list(terms)
        answers = self._network.generate(encoded, self._vocabulary.prompt(terms, language), beams)
        drafts = []
        for (output, confidence), window in zip(answers, batch, strict=True):
            draft = self._vocabulary.phrases(output, window.seconds)
            # Many scripts take several tokens a letter, so the output can reach its limit before the speech ends.
            if len(output) >= tokens.MAX_TOKENS - 1 and window.seconds > _SHORTEST_SPLIT and not _loops(draft):
                draft = self._decode_halves(window, terms, language, beams)
            elif confidence <= _MIN_LOG_PROBABILITY:
                draft = []
            drafts.append(draft)
        return drafts

    def _decode_halves(self, window: Window, terms: list[str], language: str | None, beams: int) -> list[Segment]:
        halves = list(window.halves())
        first, second = self._decode(self._encode(halves), halves, terms, language, beams)
        shift = halves[0].seconds
        return first + [Segment(start + shift, end + shift, text) for start, end, text in second]


@lru_cache(1)
def load(model: str, device: str) -> Whisper:
    folder = runtime.checkpoint(model, "whisper")
    if runtime.uses_gpu(device):
        from prereq.ingest.speech.whisper import gpu

        return Whisper(gpu.Network(folder), Vocabulary(folder))
    from prereq.ingest.speech.whisper import cpu

    return Whisper(cpu.Network(folder), Vocabulary(folder))


def spectrogram(sound: np.ndarray, mel_filters: np.ndarray) -> np.ndarray:
    """Whisper's input: the log-mel power of 30 seconds, in 25 ms frames every 10 ms."""
    padded = np.pad(np.pad(sound, (0, 30 * RATE - len(sound))), 200, mode="reflect")
    frames = np.lib.stride_tricks.sliding_window_view(padded, 400)[:-1:160]
    power = np.abs(np.fft.rfft(frames * np.hanning(401)[:-1])) ** 2
    level = np.log10(np.maximum(mel_filters.T @ power.T, 1e-10))
    return ((np.maximum(level, level.max() - 8) + 4) / 4).astype(np.float32)


def _is_credible(phrase: Segment, window: Window) -> bool:
    """Not text where nobody speaks, nor a "Thank you" that stands for half a minute of talk."""
    speech = window.speech_between(phrase.start - 0.5, phrase.end + 0.5)
    return 0 < speech <= len(phrase.text) / _MIN_SPEAKING_RATE + 2


def _before_loop(phrases: list[Segment]) -> list[Segment]:
    return _before_loop(phrases[:-1]) if _loops(phrases) else phrases


def _loops(phrases: list[Segment]) -> bool:
    # A byte for each letter: in UTF-8, ordinary Hindi or Thai compresses as well as a loop does.
    text = bytes(ord(letter) % 256 for letter in _text(phrases))
    return len(text) > _MAX_COMPRESSION_RATIO * len(zlib.compress(text))


def _text(phrases: list[Segment]) -> str:
    return " ".join(phrase.text for phrase in phrases)
