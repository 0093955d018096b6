"""The steps from a recording to its transcript: read its captions, or else transcribe it and, for wav2vec2, decode.

Each step has a key for what it depends on besides its input files, and imports its libraries only when it runs.
"""

import json
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from prereq.core import hub
from prereq.core.code import code_digest
from prereq.core.errors import RejectedError
from prereq.core.settings.speech import SpeechSettings
from prereq.core.threads import cores
from prereq.ingest.speech import captions, pairing, prefetch, segments, windows

if TYPE_CHECKING:
    from prereq.ingest.speech.whisper.engine import Recording

NO_SPEECH = "No speech was found on any of its audio tracks."

# Recognising an archive takes days, so an upgrade of code or of a library does not redo it. Raise one of these when a
# change alters what speech recognition, or wav2vec2's decoding, writes.
RECOGNITION_VERSION = 1
DECODING_VERSION = 1

_SKIPPED = "skipped_captions.json"

headers = prefetch.headers
has_transcript = segments.exist


def pair_captions(recordings: Sequence[str], files: Sequence[str]) -> dict[str, list[str]]:
    """The caption files of each lecture that has any, the best first. With no recording, the best stands for it."""
    paired = pairing.pair(recordings, files)
    taken = set(chain.from_iterable(paired.values()))
    return paired | pairing.alone(
        file for file in files if file.lower().endswith(pairing.SUFFIXES) and file not in taken
    )


def captions_key() -> str:
    return code_digest("ingest/speech/step.py")


def read_captions(recording: Path, out: Path, candidates: Sequence[Path], known: prefetch.Headers) -> None:
    """Write the first captions that can be read and that fit. If none do, `has_transcript(out)` is false."""
    header = None if recording in candidates else prefetch.header(recording, known)
    seconds, chapters = header or (None, [])
    segments.write_chapters(chapters, out)
    skipped = {}
    for file in candidates:
        try:
            segments.write(captions.fitted(captions.read(file), seconds, file.name), "captions", out)
            break
        except RejectedError as error:
            skipped[file.name] = str(error)
    (out / _SKIPPED).write_text(json.dumps(skipped))


def acoustic_key(settings: SpeechSettings) -> object:
    """Downloads the model if need be. Terms are left out, so that a new textbook does not redo every recording."""
    language = settings.language if settings.engine == "whisper" else None
    return [RECOGNITION_VERSION, settings.engine, hub.revision(settings.model_name), language]


@contextmanager
def transcribing(
    files: Sequence[Path], terms: Sequence[str], settings: SpeechSettings
) -> Iterator[Callable[[Path, Path], None]]:
    """The GPU stage. Gives `transcribe(file, out)`, to be called in the order of `files`.

    It writes whisper's segments, or wav2vec2's log-probabilities for `decode`.
    """
    with closing(prefetch.Prefetcher(files, cores())) as prefetcher:
        whisper = _WhisperQueue([file for file in files if prefetcher.headers.get(file)], prefetcher, terms, settings)

        def transcribe(file: Path, out: Path) -> None:
            if not (header := prefetcher.headers.get(file)):  # a bad file need not load the model
                prefetch.raise_fault(file)
            segments.write_chapters(header.chapters, out)
            if needs_decoding(settings):
                _write_emissions(prefetcher.blocks(file), out, settings)
            else:
                segments.write(whisper.transcript(file), "whisper", out)

        with closing(whisper):
            yield transcribe


@dataclass
class _WhisperQueue:
    """Whisper's batches span recordings, so it works ahead of the file that is asked for."""

    files: list[Path]
    prefetcher: prefetch.Prefetcher
    terms: Sequence[str]
    settings: SpeechSettings
    _running: Generator[tuple[Path, "Recording"], None, None] | None = None

    def transcript(self, file: Path) -> list[segments.Segment]:
        found = next((recording for own, recording in self._running or () if own == file), None)
        if found is None:  # it has not started, or an error stopped it
            self._running = self._run(list(dict.fromkeys(self.files[self.files.index(file) :])))
            _, found = next(self._running)
        if found.fault:
            raise found.fault
        return found.segments

    def close(self) -> None:
        if self._running:
            self._running.close()

    def _run(self, files: list[Path]) -> Generator[tuple[Path, "Recording"], None, None]:
        from prereq.ingest.speech.whisper import engine

        whisper, sounds = (
            engine.load(self.settings.model_name, self.settings.device),
            map(self.prefetcher.blocks, files),
        )
        with closing(whisper.transcribe(sounds, self.terms, self.settings.language)) as recordings:
            yield from zip(files, recordings, strict=True)


def _write_emissions(blocks: Iterator[windows.Block], out: Path, settings: SpeechSettings) -> None:
    from prereq.ingest.speech.wav2vec2 import acoustic

    acoustic.load(settings.model_name, settings.device).write_emissions(windows.cut(blocks, acoustic.LONGEST), out)


def needs_decoding(settings: SpeechSettings) -> bool:
    return settings.engine == "wav2vec2"


def language_model_key(settings: SpeechSettings) -> object:
    return [DECODING_VERSION, settings.model_name]


def build_language_model(texts: Iterable[str], out: Path, settings: SpeechSettings) -> None:
    """With no usable text `out` stays empty, and `decode` does without."""
    from prereq.ingest.speech import runtime
    from prereq.ingest.speech.wav2vec2 import alphabet, kneser_ney, spelling

    letters = alphabet.read(runtime.checkpoint(settings.model_name, "wav2vec2"))
    kneser_ney.estimate((line for text in texts for line in spelling.sentences(text, letters)), out)


def decoding_key(settings: SpeechSettings) -> object:
    return [language_model_key(settings), settings.model_dump(exclude={"device", "language"})]


def decode(emissions: Path, language_model: Path, out: Path, settings: SpeechSettings) -> None:
    """The CPU stage of wav2vec2."""
    from prereq.ingest.speech.wav2vec2 import search

    segments.write(search.decode(emissions, language_model, settings), "wav2vec2", out)
    segments.write_chapters(segments.read_chapters(emissions), out)


def warnings(folder: Path) -> dict[str, str]:
    """What a finished step has to report, by the name of a caption file, or under "" for the recording itself."""
    if (skipped := folder / _SKIPPED).exists():
        return json.loads(skipped.read_bytes())
    return {"": NO_SPEECH} if segments.exist(folder) and not segments.read_rows(folder) else {}
