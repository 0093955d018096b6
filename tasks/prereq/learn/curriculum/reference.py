"""Reads the reference curriculum from the text files in `subjects/`."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from prereq.text.names import fold, match_key

SUBJECTS = Path(__file__).parent / "subjects"


@dataclass(frozen=True)
class Entry:
    subject: str
    name: str  # unique within its subject
    aliases: tuple[str, ...]
    stage: int  # 0 is kindergarten, 1 to 12 are school grades, and 13 to 16 the years of a degree
    needs: tuple[str, ...]  # each a name in the same subject, or `subject/Name`


@cache
def entries() -> tuple[Entry, ...]:
    return tuple(entry for file in sorted(SUBJECTS.glob("*.txt")) for entry in _read(file))


def entries_named(name: str) -> list[int]:
    """The places in `entries` of those with this name or alias, whatever its case or number."""
    return _by_name().get(match_key(name), [])


@cache
def _by_name() -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for at, entry in enumerate(entries()):
        for key in {match_key(name) for name in (entry.name, *entry.aliases)}:
            found.setdefault(key, []).append(at)
    return found


def direct_edges(listed: tuple[Entry, ...]) -> list[tuple[int, int]]:
    """(prerequisite, dependent) as places in `listed`. A reference to something that is not listed is left out."""
    place = {fold(f"{entry.subject}/{alias}"): at for at, entry in enumerate(listed) for alias in entry.aliases}
    place |= {fold(f"{entry.subject}/{entry.name}"): at for at, entry in enumerate(listed)}
    return [
        (found, at)
        for at, entry in enumerate(listed)
        for need in entry.needs
        if (found := place.get(fold(f"{entry.subject}/{need}"), place.get(fold(need)))) is not None
    ]


def _read(file: Path) -> Iterator[Entry]:
    for line in file.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            name, aliases, stage, needs = line.split("|")
            yield Entry(file.stem, name.strip(), _parts(aliases), int(stage), _parts(needs))


def _parts(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, cell.split(";"))))
