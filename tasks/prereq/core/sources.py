"""The user's files, each with a digest of its content."""

import json
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from prereq.core.cache import cached, file_digest
from prereq.core.errors import UserError
from prereq.core.files import write_text
from prereq.core.home import Home


class SourceChangedError(UserError):
    """A file changed after its digest was taken, so what was read from it must not be kept."""


@dataclass(frozen=True)
class Source:
    path: str  # relative to the home
    digest: str
    stamp: str
    fault: str | None = None  # why it could not be read

    @property
    def size(self) -> int:
        return int(self.stamp.partition(":")[0] or 0)

    def confirm(self, home: Home) -> None:
        file = home.root / self.path
        if not file.exists() or _stamp(file) != self.stamp:
            raise SourceChangedError(f"{self.path} changed during the run. The next run reads it again.")


def describe(home: Home, files: Iterable[Path]) -> list[Source]:
    """Digest files in the home, reading only those that were touched since they were last seen."""
    memory = home.cache / "digests.json"
    known = json.loads(memory.read_text()) if memory.exists() else {}
    sources = []
    for file in files:
        path = file.relative_to(home.root).as_posix()
        if (printable := os.fsencode(path).decode(errors="backslashreplace")) != path:
            sources.append(Source(printable, "", "", "Its name is not UTF-8. Rename it."))
            continue
        try:
            stamp = _stamp(file)
            if known.get(path, [None])[0] != stamp:
                known[path] = [stamp, file_digest(file)]
            sources.append(Source(path, known[path][1], stamp))
        except OSError as error:
            if isinstance(error, FileNotFoundError) and not file.is_symlink():
                continue  # deleted since it was listed, as an edit is by its undo
            sources.append(Source(path, "", "", f"It cannot be read: {error.strerror}."))
    write_text(memory, json.dumps(known))
    return sources


def is_incidental(path: str) -> bool:
    """Whether a file that is not read deserves no warning: hidden files, lock files and notes."""
    return any(part.lower().startswith((".", "~$", "__macosx", "readme", "thumbs.db")) for part in path.split("/"))


def files_under(folder: Path) -> list[Path]:
    """Every file, through links too. A folder that cannot be listed counts as a file, so that it is not overlooked."""
    found: list[Path] = []
    walk = os.walk(folder, onerror=lambda error: found.append(Path(error.filename)), followlinks=True)
    for parent, _, names in walk:
        found.extend(file for name in names if not (file := Path(parent, name)).is_fifo())
    return sorted(found)


def cached_from(home: Home, source: Source, folder: Path, build: Callable[[Path, Path], object]) -> Path:
    """Cache `build(file, out)`, unless the file changed or was still being copied meanwhile."""

    def guarded(out: Path) -> None:
        try:
            build(home.root / source.path, out)
        finally:
            source.confirm(home)

    return cached(folder, guarded)


def _stamp(file: Path) -> str:
    # ctime catches an edit that put the old modification time back.
    status = file.stat()
    return f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"
