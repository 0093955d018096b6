"""Makes a release the live one, without waiting for any analyst."""

from pathlib import Path

from filelock import FileLock

from prereq.core import manifest
from prereq.core.errors import UserError
from prereq.core.files import write_text
from prereq.core.home import Home
from prereq.publish.releases import analysts
from prereq.schema.migration import current


def lock(home: Home) -> FileLock:
    """Held by whoever changes `releases/`."""
    return FileLock(home.releases / ".lock")


def go_live(home: Home, release: Path) -> None:
    database = current(release) / "warehouse.duckdb"
    announce(home, release)
    analysts.replace_copy(home, database)
    _pending(home).replace(home.live_pointer)


def repair(home: Home) -> None:
    """Finish an interrupted switch, or put back an analysts' copy that is missing or was written to."""
    if _pending(home).exists() and (release := home.releases / _pending(home).read_text()).exists():
        go_live(home, release)
    elif home.live_pointer.exists() and (analysts.is_edited(home) or not home.warehouse.exists()):
        go_live(home, home.live_release())
    else:
        analysts.keep_edited_copies(home)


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
        go_live(home, release)
    return release.name


def _pending(home: Home) -> Path:
    return home.releases / "NEXT"
