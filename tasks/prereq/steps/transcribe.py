"""Gets each recording's words: from its captions, or by speech recognition."""

import logging
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from prereq.core import lake
from prereq.core.cache import cached
from prereq.core.threads import parallel_map
from prereq.ingest.collection import ingest
from prereq.ingest.speech import step as speech
from prereq.ingest.speech.prefetch import Headers
from prereq.steps.media import Media, by_collection, pending
from prereq.steps.run import Run

log = logging.getLogger(__name__)


def pending_captions(run: Run) -> list[str]:
    return pending(run, lambda media: media.captions)


def read_captions(run: Run, paths: Sequence[str]) -> None:
    for media, recordings in by_collection(run, paths):
        log.info("%s: reading captions (%d)", media.collection.name, len(recordings))
        with_sound = set(media.collection.having("recording"))
        headers = speech.headers([media.collection.folder / path for path in recordings if path in with_sound])
        parallel_map(partial(_read_captions, media, headers), recordings)  # half of it is waiting for the disk


def _read_captions(media: Media, headers: Headers, path: str) -> None:
    def read(recording: Path, out: Path) -> None:
        files = media.caption_files[path]
        speech.read_captions(recording, out, [media.collection.folder / file for file in files], headers)
        for file in files:
            media.collection.files[file].confirm(media.collection.run.home)

    media.process(media.captions, read, path)


def pending_recordings(run: Run) -> list[str]:
    return pending(run, lambda media: media.transcriptions)


def transcribe(run: Run, paths: Sequence[str]) -> None:
    for media, recordings in by_collection(run, paths):
        log.info("%s: transcribing (%d)", media.collection.name, len(recordings))
        folder, results = media.collection.folder, media.transcriptions
        # Copies of one file share a result.
        waiting = {results[path]: path for path in recordings if path in results and not results[path].exists()}
        left = list(waiting.values())
        with speech.transcribing(
            [folder / path for path in left], ingest.terms(folder), run.settings.speech
        ) as recognise:
            for path in left:
                media.process(results, recognise, path)


def pending_decodings(run: Run) -> list[str]:
    return pending(run, lambda media: media.decoded)


def decode(run: Run, paths: Sequence[str]) -> None:
    """wav2vec2's beam search, with a language model of the collection's texts."""
    settings = run.settings.speech
    for media, recordings in by_collection(run, paths):
        log.info("%s: decoding (%d)", media.collection.name, len(recordings))
        for path in (path for path in recordings if path in media.decoded):
            with media.attempt(path, media.decoded[path]):
                model = cached(
                    media.language_model, partial(speech.build_language_model, _corpus(media), settings=settings)
                )
                cached(
                    media.decoded[path], partial(speech.decode, media.transcriptions[path], model, settings=settings)
                )


def _corpus(media: Media) -> Iterator[str]:
    yield from ingest.texts(media.collection.folder)
    media.collection.confirm("sheet")
    for book in media.sections.values():
        yield from (section[part] for section in lake.read(book, "sections") for part in ("title", "text"))
