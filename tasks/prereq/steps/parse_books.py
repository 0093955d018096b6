"""Reads textbooks: the pages that have text, and then by OCR those that have none."""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from prereq.core.threads import cores
from prereq.ingest.textbooks import step as textbooks
from prereq.steps.media import by_collection, pending
from prereq.steps.run import Run

log = logging.getLogger(__name__)


def pending_books(run: Run) -> list[str]:
    return pending(run, lambda media: media.books)


def parse_books(run: Run, paths: Sequence[str]) -> None:
    parse = partial(textbooks.parse_to, settings=run.settings.textbooks)
    for media, books in by_collection(run, paths):
        log.info("%s: parsing books (%d)", media.collection.name, len(books))
        # Threads are enough, as each book is read in a process of its own.
        with ThreadPoolExecutor(cores()) as pool:
            list(pool.map(partial(media.process, media.books, parse), books))


def pending_scans(run: Run) -> list[str]:
    return pending(run, lambda media: media.scans)


def recognise_scans(run: Run, paths: Sequence[str]) -> None:
    for media, books in by_collection(run, paths):
        for path in (path for path in books if path in media.scans):
            log.info("%s: recognising the scanned pages of %s", media.collection.name, path)
            pages = media.scanned_pages[path]
            recognise = partial(textbooks.recognise_to, settings=run.settings.textbooks, progress=pages)
            media.process(media.scans, recognise, path)
