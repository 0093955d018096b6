"""The steps that work a file at a time, in batches that spread over the workers. Each finished file is kept."""

import logging
import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tqdm import tqdm

from prereq.core import lake
from prereq.core.cache import cached
from prereq.core.sources import cached_from
from prereq.ingest.clickstream import months
from prereq.ingest.collection import ingest
from prereq.ingest.speech import step as speech
from prereq.ingest.textbooks import step as textbooks
from prereq.steps.collection import succeeded
from prereq.steps.media import Media
from prereq.steps.run import Run

Batch = list[list[str]]  # collection, path within it
log = logging.getLogger(__name__)


def load_dumps(run: Run, paths: list[str]) -> None:
    for source in (source for source in run.dumps if source.path in paths):
        log.info("Loading %s", source.path)
        with run.isolated(source.path):
            months.ensure_loaded(run.home, source)


def parse_books(run: Run, batch: Batch) -> None:
    parse = partial(textbooks.parse_to, settings=run.settings.textbooks)
    for media, paths in _by_collection(run, batch, "parsing books"):
        # Threads are enough, as each book is read in a process of its own.
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(partial(_process, media, media.books, parse), paths))


def read_captions(run: Run, batch: Batch) -> None:
    for media, paths in _by_collection(run, batch, "reading captions"):
        lengths = speech.lengths([run.home.root / media.files[path].path for path in paths])
        for path in paths:
            _process(media, media.captions, partial(_read_captions, media, path, lengths), path)


def _read_captions(media: Media, path: str, lengths: dict[Path, float | None], recording: Path, out: Path) -> None:
    home, sources = media.run.home, [media.files[file] for file in media.caption_files[path]]
    speech.read_captions(recording, out, [home.root / source.path for source in sources], lengths)
    for source in sources:
        source.confirm(home)


def transcribe(run: Run, batch: Batch) -> None:
    for media, paths in _by_collection(run, batch, "transcribing"):
        terms = ingest.terms(run.home.collections / media.name)
        files = [run.home.root / media.files[path].path for path in paths if not media.heard[path].exists()]
        with speech.transcribing(files, terms, run.settings.speech) as transcribe_file:
            for path in tqdm(paths, unit="recording", delay=5, disable=None):
                _process(media, media.heard, transcribe_file, path)


def decode(run: Run, batch: Batch) -> None:
    settings = run.settings.speech
    for media, paths in _by_collection(run, batch, "decoding"):
        if not all(folder.exists() for folder in media.books.values()):
            continue
        with run.isolated(media.name):
            model = cached(
                media.language_model, partial(speech.build_language_model, _corpus(media), settings=settings)
            )
            for path in (path for path in paths if succeeded(media.heard[path])):
                cached(media.decoded[path], partial(speech.decode, media.heard[path], model, settings=settings))


def _corpus(media: Media) -> Iterator[str]:
    yield from ingest.texts(media.run.home.collections / media.name)
    for path in media.having("sheet"):
        media.files[path].confirm(media.run.home)
    for book in filter(succeeded, media.books.values()):
        yield from (section[part] for section in lake.read(book, "sections") for part in ("title", "text"))


def _by_collection(run: Run, batch: Batch, doing: str) -> Iterator[tuple[Media, list[str]]]:
    paths = defaultdict(list)
    for name, path in batch:
        paths[name].append(path)
    for name in paths:
        log.info("%s: %s (%d)", name, doing, len(paths[name]))
        yield Media(run, name), paths[name]


def _process(media: Media, folders: dict[str, Path], build: Callable[[Path, Path], None], path: str) -> None:
    with media.run.isolated(media.name):
        cached_from(media.run.home, media.files[path], folders[path], build)
