"""Transcribes files that belong to no home, keeping each finished step in the user's cache."""

import logging
from functools import cached_property, partial
from pathlib import Path

from tqdm import tqdm

from prereq.core import hub, lake
from prereq.core.cache import cached, file_digest, fingerprint, rejection
from prereq.core.errors import RejectedError
from prereq.core.files import scratch
from prereq.core.settings.speech import SpeechSettings
from prereq.core.settings.textbooks import TextbookSettings
from prereq.ingest.speech import captions, segments, step
from prereq.ingest.speech.segments import Segment
from prereq.ingest.textbooks import step as textbooks

log = logging.getLogger(__name__)

CACHE = hub.USER_CACHE / "transcribe"


class Transcriber:
    def __init__(self, settings: SpeechSettings, books: list[Path], use_captions: bool = True) -> None:
        self._settings, self._books, self._use_captions = settings, books, use_captions

    def transcribe(self, file: Path) -> list[Segment]:
        if self._use_captions and (found := _captions(file)):
            return found
        # A refusal names the file, so the name is part of the key.
        key = fingerprint(step.VERSION, step.acoustic_key(self._settings), file_digest(file), file.name)
        heard = cached(CACHE / "heard" / key, lambda out: step.hear(file, out, self._terms, self._settings))
        if reason := rejection(heard):
            raise RejectedError(reason)
        if not step.needs_decoding(self._settings):
            return segments.read(heard)
        with scratch(CACHE) as out:
            step.decode(heard, self.language_model, out, self._settings)
            return segments.read(out)

    @cached_property
    def _terms(self) -> list[str]:
        if step.needs_decoding(self._settings):
            return []
        return [row["title"] for book in self._parsed_books for row in lake.read(book, "sections", ["title"])]

    @cached_property
    def language_model(self) -> Path:
        key = fingerprint(step.VERSION, self._settings.model_name, sorted(book.name for book in self._parsed_books))
        sections = (row for book in self._parsed_books for row in lake.read(book, "sections"))
        texts = (row[column] for row in sections for column in ("title", "text"))
        return cached(CACHE / "language-models" / key, lambda out: step.estimate(texts, out, self._settings))

    @cached_property
    def _parsed_books(self) -> list[Path]:
        parsed = []
        for book in tqdm(self._books, "Reading textbooks", disable=None if self._books else True, leave=False):
            parse = partial(textbooks.parse_to, book, settings=TextbookSettings())
            folder = cached(CACHE / "sections" / fingerprint(textbooks.VERSION, file_digest(book)), parse)
            if reason := rejection(folder):
                log.warning("Skipping %s: %s", book, reason)
            else:
                parsed.append(folder)
        return parsed


def _captions(recording: Path) -> list[Segment]:
    """Those of the best caption file that can be read, as in the nightly run."""
    beside = {file.name for file in recording.parent.iterdir()}
    while name := captions.captions_for(recording.name, beside):
        try:
            found = captions.read(recording.with_name(name))
        except RejectedError as error:
            log.warning("Skipping captions: %s", error)
            beside.remove(name)
        else:
            log.info("Using the captions in %s.", name)
            return found
    return []
