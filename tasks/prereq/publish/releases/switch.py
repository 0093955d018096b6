"""Makes a release the live one, without waiting for any analyst."""

import shutil
import uuid
from pathlib import Path

from filelock import FileLock

from prereq.core import manifest
from prereq.core.errors import UserError
from prereq.core.files import atomic, scratch, write_text
from prereq.core.home import Home


def lock(home: Home) -> FileLock:
    """Held by whoever changes `releases/`."""
    return FileLock(home.releases / ".lock")


def go_live(home: Home, release: Path) -> None:
    """DuckDB replays an analyst's writes onto whichever file has the path, so each copy gets a path of its own."""
    announce(home, release)
    # Whoever has an older copy open keeps it, and their writes still find its folder.
    for old in home.old_warehouse_copies():
        for file in filter(Path.is_file, old.glob("*.duckdb*")):
            file.unlink()
    copy = home.warehouse_copies / uuid.uuid4().hex / home.warehouse.name
    with atomic(copy) as draft:
        shutil.copyfile(release / "warehouse.duckdb", draft)
    with scratch(home.root) as folder:
        try:
            (folder / copy.name).symlink_to(copy.relative_to(home.root))
        except OSError:  # many network shares have no links
            copy.rename(folder / copy.name)
        # Older versions of DuckDB do not follow the link, and their log would make the new file unopenable.
        if (log := Path(f"{home.warehouse}.wal")).exists():
            log.replace(f"{log}.old")
        (folder / copy.name).replace(home.warehouse)
    _pending(home).replace(home.live_pointer)


def repair(home: Home) -> None:
    """Finish an interrupted switch, or put back an analysts' copy that is missing or is being written to."""
    if _pending(home).exists() and (release := home.releases / _pending(home).read_text()).exists():
        go_live(home, release)
    elif home.live_pointer.exists() and (home.warehouse_is_written() or not home.warehouse.exists()):
        go_live(home, home.live_release())


def announce(home: Home, release: Path) -> None:
    """Note which release is to go live, so that `repair` can finish the switch after a crash."""
    write_text(_pending(home), release.name)


def roll_back(home: Home, target: str | None) -> str:
    with lock(home):
        target = target or manifest.read(home.live_release()).previous
        kept = [folder.name for folder in manifest.release_folders(home)]
        if target not in kept:
            wanted = f"release {target}" if target else "earlier release"
            raise UserError(f"There is no {wanted}. The releases are: {', '.join(kept)}.")
        release = home.releases / str(target)
        manifest.read(release)  # refuses a newer format
        go_live(home, release)
    return release.name


def _pending(home: Home) -> Path:
    return home.releases / "NEXT"
