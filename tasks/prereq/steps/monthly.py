"""The steps of the monthly DAG. Only these download dumps."""

import logging
from datetime import UTC, date, datetime, timedelta

from prereq.core.cache import rejection
from prereq.core.errors import UnavailableError, UserError
from prereq.core.home import Home
from prereq.core.settings.root import load_settings
from prereq.core.sources import Source, describe
from prereq.ingest.clickstream import download, dump, months
from prereq.steps import dumps

WAIT = timedelta(days=60)  # from a month's end, for its dump to be published
_LOADED_FLAG = "clickstream-loaded"

log = logging.getLogger(__name__)


def month_of(day: date | None) -> str:
    """A run's month. One started by hand, dated now or not at all, takes the last month that has ended."""
    last = download.month_before(datetime.now(UTC))
    return min(f"{day:%Y-%m}", last) if day else last


def find_wikis(home: Home, month: str) -> list[str]:
    """Those that are opted into, and those that the home has the month of."""
    present = {wiki for wiki, found in months.present(home) if found == month}
    return sorted(present.union(load_settings(home).clickstream.download))


def require_wikis(home: Home, month: str) -> list[str]:
    if wikis := find_wikis(home, month):
        return wikis
    raise UserError(
        f"{month} was not loaded: it is not in sources/clickstream/, and downloads are off. "
        'To turn them on, put download = ["enwiki"] under [clickstream] in prereq.toml.'
    )


def fetch(home: Home, wiki: str, month: str, may_wait: bool) -> bool:
    """Download the dump, unless it is the user's own. False if it cannot be had yet and is worth waiting for."""
    settings = load_settings(home).clickstream
    own = {dump.identify(file.name) for file in months.dump_files(home) if file.is_relative_to(home.sources)}
    if wiki not in settings.download or (wiki, month) in own:
        return True
    if month < download.FIRST_MONTH:
        raise UserError(f"Monthly dumps start with {download.FIRST_MONTH}. Put {month} in sources/clickstream/.")
    is_recent = month > download.month_before(datetime.now(UTC) - WAIT)
    try:
        if download.fetch(home, settings, wiki, month) or (wiki, month) in months.present(home):
            return True
    except UnavailableError as error:
        if isinstance(error, download.CutOffError) and not may_wait:
            raise UserError(str(error)) from error  # retrying the task would hold up a backfill's later months
        if not (may_wait and is_recent):
            raise
        log.warning("%s The wait goes on.", error)
        return False
    missing = f"{wiki} {month} is not published at {download.url(settings, wiki, month)}"
    if not (may_wait and is_recent):
        raise UserError(f"{missing} yet." if is_recent else f"{missing}. Many wikis' dumps start later than 2017-11.")
    log.info("%s yet. The wait goes on.", missing)
    return False


def fetch_missing(home: Home) -> tuple[list[str], list[str]]:
    """Download the months that the settings ask for and the home lacks.

    Gives those that arrived, and the faults of those that were cut off, which hold up no other.
    """
    settings, fetched, faults = load_settings(home).clickstream, [], []
    for wiki, month in download.missing_months(home, settings):
        try:
            if download.fetch(home, settings, wiki, month):
                fetched.append(month)
                continue
            log.info("%s %s is not published.", wiki, month)
            if not settings.download_from and all(found != wiki for found, _ in months.present(home)):
                earlier = download.month_before(date.fromisoformat(f"{month}-01"))  # so that a first run has something
                if download.fetch(home, settings, wiki, earlier):
                    fetched.append(earlier)
        except download.CutOffError as error:
            faults.append(str(error))
    return fetched, faults


def download_missing(home: Home) -> None:
    """For `prereq run`, which has no monthly DAG beside it. A failure is a warning, since the next run tries again."""
    try:
        _, faults = fetch_missing(home)
    except (UserError, OSError) as error:
        faults = [str(error)]
    for fault in faults:
        log.warning("Warning: %s", fault)


def load(home: Home, wiki: str, month: str) -> int:
    """Gives the number of rows."""
    sources = _sources(home, wiki, month)
    rejected = {source.path: source.fault for source in sources if source.fault}
    if not rejected:
        chosen, rejected = dumps.partitions(home, sources, previous=[])
    for path, reason in rejected.items():
        raise UserError(f"{wiki} {month} was not loaded. {path}: {reason}")
    if not chosen:
        raise UserError(f"{wiki} {month} was not loaded: its file is gone.")
    (home.cache / _LOADED_FLAG).touch()
    rows = dumps.row_count(chosen[0].folder(home))
    log.info("%s %s has %s rows.", wiki, month, f"{rows:,}")
    if chosen[0].doubt:
        log.warning("Warning: %s: %s", chosen[0].path, chosen[0].doubt)
    return rows


def summary(home: Home, month: str) -> str:
    """One line on what is loaded of the month."""
    parts = []
    for wiki in find_wikis(home, month):
        folders = [dumps.folder(home, source) for source in _sources(home, wiki, month)[:1]]
        loaded = [folder for folder in folders if folder.exists() and not rejection(folder)]
        parts.append(f"{wiki} {dumps.row_count(loaded[0]):,} rows" if loaded else f"{wiki} not loaded")
    return f"{month}: {', '.join(parts) or 'no dump, and downloads are off'}"


def consume_loaded_flag(home: Home) -> bool:
    """Whether a month was loaded since this last answered yes. Of several callers at once, one gets the yes."""
    try:
        (home.cache / _LOADED_FLAG).unlink()
    except FileNotFoundError:
        return False
    return True


def _sources(home: Home, wiki: str, month: str) -> list[Source]:
    """The user's own come first."""
    return describe(home, [file for file in months.dump_files(home) if dump.identify(file.name) == (wiki, month)])
