"""Transcribes files that belong to no home, keeping each finished step in the user's cache."""

import logging
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from pathlib import Path

from tqdm import tqdm

from prereq.core import hub, lake
from prereq.core.cache import cached, file_digest, fingerprint, rejection
from prereq.core.code import code_digest
from prereq.core.errors import RejectedError
from prereq.core.files import scratch
from prereq.core.settings.speech import SpeechSettings
from prereq.core.settings.textbooks import TextbookSettings
from prereq.ingest.collection.layout import RECORDING_SUFFIXES
from prereq.ingest.speech import pairing, segments, step
from prereq.ingest.speech.segments import Segment
from prereq.ingest.textbooks import step as textbooks

log = logging.getLogger(__name__)

CACHE = hub.USER_CACHE / "transcribe"

Outcome = list[Segment] | RejectedError | OSError


class Transcriber:
    def __init__(self, settings: SpeechSettings, books: list[Path], use_captions: bool = True) -> None:
        self._settings, self._books, self._use_captions = settings, books, use_captions

    def transcribe(self, files: Sequence[Path]) -> Iterator[tuple[Path, Outcome]]:
        """Each file's segments or what went wrong with it, in order."""
        outcomes = _from_captions(files) if self._use_captions else {}
        folders = {file: self._folder(file) for file in files if file not in outcomes}
        waiting = [file for file, folder in folders.items() if not folder.exists()]
        with step.transcribing(waiting, self._terms if waiting else [], self._settings) as transcribe:
            for file in files:
                try:
                    outcome = outcomes.get(file) or self._segments(cached(folders[file], partial(transcribe, file)))
                except (RejectedError, OSError) as error:
                    outcome = error
                yield file, outcome

    def _folder(self, file: Path) -> Path:
        # A refusal names the file, so the name is part of the key.
        return CACHE / "transcribed" / fingerprint(step.acoustic_key(self._settings), file_digest(file), file.name)

    def _segments(self, transcribed: Path) -> list[Segment]:
        if reason := rejection(transcribed):
            raise RejectedError(reason)
        if not step.needs_decoding(self._settings):
            return segments.read(transcribed)
        with scratch(CACHE) as out:
            step.decode(transcribed, self.language_model, out, self._settings)
            return segments.read(out)

    @cached_property
    def _terms(self) -> list[str]:
        if step.needs_decoding(self._settings):
            return []
        return [row["title"] for book in self._parsed_books for row in lake.read(book, "sections", ["title"])]

    @cached_property
    def language_model(self) -> Path:
        key = fingerprint(step.language_model_key(self._settings), sorted(book.name for book in self._parsed_books))
        sections = (row for book in self._parsed_books for row in lake.read(book, "sections"))
        texts = (row[column] for row in sections for column in ("title", "text"))
        build = partial(step.build_language_model, texts, settings=self._settings)
        return cached(CACHE / "language-models" / key, build)

    @cached_property
    def _parsed_books(self) -> list[Path]:
        parsed = []
        for book in tqdm(self._books, "Reading textbooks", disable=None if self._books else True, leave=False):
            parse = partial(textbooks.parse_to, book, settings=TextbookSettings())
            folder = cached(CACHE / "sections" / fingerprint(code_digest("ingest/textbooks"), file_digest(book)), parse)
            if reason := rejection(folder):
                log.warning("Skipping %s: %s", book, reason)
            else:
                parsed.append(folder)
        return parsed


def _from_captions(files: Sequence[Path]) -> dict[Path, Outcome]:
    """The files whose captions can be used, chosen as in the nightly run."""
    beside = [str(file) for folder in {file.parent for file in files} for file in pairing.files_near(folder)]
    recordings = {*map(str, files), *(file for file in beside if Path(file).suffix.lower() in RECORDING_SUFFIXES)}
    paired = step.pair_captions(sorted(recordings), beside)
    candidates = {file: list(map(Path, paired[str(file)])) for file in files if str(file) in paired}
    headers = step.headers(list(candidates))
    found: dict[Path, Outcome] = {}
    for file in candidates:
        with scratch(CACHE) as out:
            try:
                step.read_captions(file, out, candidates[file], headers)
            except OSError as error:
                found[file] = error
                continue
            skipped = step.warnings(out)
            for reason in skipped.values():
                log.warning("Skipping captions: %s", reason)
            if step.has_transcript(out):
                log.info("Using the captions in %s.", candidates[file][len(skipped)].name)
                found[file] = segments.read(out)
    return found
