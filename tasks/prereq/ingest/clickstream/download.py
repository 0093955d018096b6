"""Fetches monthly dumps into the home's downloads, for the wikis that the settings opt into."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime
from itertools import cycle
from pathlib import Path

from filelock import FileLock, Timeout

from prereq.core.errors import UnavailableError
from prereq.core.files import write_text
from prereq.core.home import Home
from prereq.core.settings.clickstream import ClickstreamSettings
from prereq.ingest.clickstream import months, web
from prereq.ingest.clickstream.transfer import Transfer

FIRST_MONTH = "2017-11"
MAX_CONNECTIONS = 2
MAX_PAUSE_SECONDS = 86_400


class CutOffError(UnavailableError):
    """The server is up, and one file does not arrive whole. Other months may."""


def month_before(day: date) -> str:
    return _name(day.year * 12 + day.month - 2)


def missing_months(home: Home, settings: ClickstreamSettings) -> list[tuple[str, str]]:
    """The wikis and months that the settings ask for and the home has no file of."""
    last = month_before(datetime.now(UTC))
    first = max(settings.download_from or last, FIRST_MONTH)
    wanted = [(wiki, _name(n)) for wiki in settings.download for n in range(_number(first), _number(last) + 1)]
    present = months.present(home)
    return [month for month in wanted if month not in present]


def url(settings: ClickstreamSettings, wiki: str, month: str) -> str:
    return f"{settings.base_url.rstrip('/')}/{month}/clickstream-{wiki}-{month}.tsv.gz"


def fetch(home: Home, settings: ClickstreamSettings, wiki: str, month: str) -> Path | None:
    """Download a dump, or keep the home's copy if the server's is the same. None if it is not published."""
    address, unfinished = url(settings, wiki, month), _unfinished(home)
    name, pause = address.rpartition("/")[2], unfinished / "not-before"
    with FileLock(unfinished / f"{name}.lock"), _connection_slot(home), web.client(settings.contact) as client:
        if pause.exists() and (seconds := float(pause.read_text()) - time.time()) > 0:
            raise web.BusyError(address, seconds)
        transfer = Transfer(client, address, home.downloads / name, unfinished / f"{name}.part")
        try:
            return transfer.file if web.with_retries(address, transfer.run) else None
        except web.BusyError as error:
            write_text(pause, str(time.time() + min(error.seconds, MAX_PAUSE_SECONDS)))  # for the next process
            raise
        except UnavailableError as error:
            if transfer.was_answered:
                raise CutOffError(str(error)) from error
            raise


@contextmanager
def _connection_slot(home: Home) -> Iterator[None]:
    """File locks, because `prereq run` and Airflow's workers may all be downloading."""
    for slot in cycle(FileLock(_unfinished(home) / f"connection-{number}.lock") for number in range(MAX_CONNECTIONS)):
        try:
            slot.acquire(timeout=0.2)
            break
        except Timeout:
            continue
    try:
        yield
    finally:
        slot.release()


def _unfinished(home: Home) -> Path:
    folder = home.downloads / "unfinished"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _number(month: str) -> int:
    return int(month[:4]) * 12 + int(month[5:]) - 1


def _name(number: int) -> str:
    return f"{number // 12}-{number % 12 + 1:02}"
