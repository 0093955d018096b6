"""The steps of the monthly DAG, each for one month."""

import logging
from datetime import UTC, datetime

from prereq.core.cache import rejection
from prereq.core.home import Home
from prereq.core.settings.root import load_settings
from prereq.core.sources import describe
from prereq.ingest.clickstream import download, dump, months, web

_NEWS = "clickstream-news"

log = logging.getLogger(__name__)


def month_of(logical_date: datetime | None) -> str:
    """A run's month. One started by hand, dated now or not at all, takes the last month that has ended."""
    last = download.month_before(datetime.now(UTC))
    return min(f"{logical_date:%Y-%m}", last) if logical_date else last


def fetch(home: Home, month: str) -> bool:
    """Download the month for each wiki that is opted into. False while one of them cannot be had yet."""
    settings = load_settings(home).clickstream
    if month < download.FIRST_MONTH:
        log.warning("Monthly dumps start with %s. Put older ones in sources/clickstream/.", download.FIRST_MONTH)
        return True
    own = {dump.identify(file.name) for file in months.dump_files(home) if file.is_relative_to(home.sources)}
    try:
        files = [download.fetch(home, settings, wiki, month) for wiki in settings.download if (wiki, month) not in own]
    except web.BusyError as error:
        log.info("%s", error)
        return False
    return all(files)


def load(home: Home, month: str) -> None:
    files = [file for file in months.dump_files(home) if (name := dump.identify(file.name)) and name[1] == month]
    if not files:
        log.info("There is no dump of %s. Downloads are opted into with clickstream.download in prereq.toml.", month)
    for source in describe(home, files):
        if reason := rejection(months.ensure_loaded(home, source)):
            log.warning("%s", reason)
        else:
            (home.cache / _NEWS).touch()


def take_news(home: Home) -> bool:
    """Whether a month was loaded since this last answered yes. Of several callers at once, one gets the yes."""
    try:
        (home.cache / _NEWS).unlink()
    except FileNotFoundError:
        return False
    return True
