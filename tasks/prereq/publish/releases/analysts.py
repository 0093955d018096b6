"""The analysts' copy of the live release, and what becomes of a copy that somebody wrote to."""

import fcntl
import filecmp
import logging
import shutil
import uuid
from datetime import UTC, datetime
from pathlib import Path

from prereq.core import manifest
from prereq.core.cache import file_digest
from prereq.core.files import atomic, scratch
from prereq.core.home import Home

log = logging.getLogger(__name__)


def replace_copy(home: Home, database: Path) -> None:
    """DuckDB replays an analyst's writes onto whichever file has the path, so each copy gets a path of its own."""
    # The copy that is being replaced stays until the next time, for the sake of those who are reading it.
    for old in _old_copies(home):
        if not _is_open_for_writing(old) and not _differs(home, old):
            old.unlink()
    copy = home.warehouse_copies / uuid.uuid4().hex / home.warehouse.name
    with atomic(copy) as draft:
        shutil.copyfile(database, draft)
    (copy.parent / f"{file_digest(copy)}.digest").touch()
    with scratch(home.root) as folder:
        try:
            (folder / copy.name).symlink_to(copy.relative_to(home.root))
        except OSError:  # many network shares have no links
            copy.rename(folder / copy.name)
        _vacate(home)
        (folder / copy.name).replace(home.warehouse)
    keep_edited_copies(home)


def is_edited(home: Home) -> bool:
    """Whether somebody has written to `warehouse.duckdb`, be it still in DuckDB's log or in the file itself."""
    return home.warehouse.exists() and (_log(home.warehouse).exists() or _differs(home, home.warehouse.resolve()))


def edited_copies(home: Home) -> list[Path]:
    """The earlier copies that were kept, because somebody had written to them."""
    waiting = [copy for copy in _old_copies(home) if _differs(home, copy)]
    return sorted(home.root.glob("edited/*/*.duckdb")) + waiting


def keep_edited_copies(home: Home) -> None:
    """Move each earlier copy that was written to into `edited/`, once its writer has closed it."""
    for copy in _old_copies(home):
        if _differs(home, copy):
            if _is_open_for_writing(copy):
                log.warning("Warning: somebody is writing to an earlier warehouse.duckdb. It is kept as %s.", copy)
            else:
                _set_aside(home, copy)


def _vacate(home: Home) -> None:
    """Save what replacing `warehouse.duckdb` would destroy."""
    # Older versions of DuckDB do not follow the link, and their log would make the new file unopenable.
    stray = _log(home.warehouse)
    if home.warehouse.is_symlink() or not home.warehouse.exists():
        if stray.exists():
            beside = _log(home.warehouse.resolve())
            stray.replace(beside if home.warehouse.exists() and not beside.exists() else f"{stray}.old")
    elif _differs(home, home.warehouse):
        _set_aside(home, home.warehouse)


def _set_aside(home: Home, copy: Path) -> None:
    folder = home.root / "edited" / f"{datetime.now(UTC):%Y%m%dT%H%M%S}-{uuid.uuid4().hex[:4]}"
    folder.mkdir(parents=True)
    for file in filter(Path.exists, (_log(copy), copy)):
        shutil.move(file, folder / file.name)
    log.warning("Warning: somebody had written to warehouse.duckdb. That file is kept as %s.", folder / copy.name)


def _old_copies(home: Home) -> list[Path]:
    copies = (folder / home.warehouse.name for folder in home.old_warehouse_copies())
    return [copy for copy in copies if copy.exists()]


def _differs(home: Home, copy: Path) -> bool:
    """DuckDB leaves every byte of a file as it is until something is written to it."""
    if _log(copy).exists():
        return True
    if any(home.warehouse_copies.glob(f"*/{file_digest(copy)}.digest")):
        return False
    # With no digest noted, it may still be a plain copy of a release's database.
    originals = (release / copy.name for release in manifest.release_folders(home))
    return not any(original.exists() and filecmp.cmp(copy, original, shallow=False) for original in originals)


def _is_open_for_writing(copy: Path) -> bool:
    with copy.open("rb") as file:
        try:
            fcntl.lockf(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            return True
    return False


def _log(database: Path) -> Path:
    return Path(f"{database}.wal")
