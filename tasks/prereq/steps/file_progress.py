"""Progress through all of a run's files of one kind, though several tasks on several machines share them."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from prereq.core import progress
from prereq.core.files import write_text
from prereq.steps.run import Run


def plan(run: Run, sizes: dict[Path, int]) -> None:
    """`sizes` has the bytes of each file, by the cache folder that its result will have."""
    for folder in list(sizes)[:1]:
        listed, started, _ = _records(run, folder)
        write_text(listed, json.dumps({result.name: size for result, size in sizes.items()}))
        started.unlink(missing_ok=True)


@contextmanager
def counted(run: Run, result: Path, doing: str) -> Iterator[None]:
    """Around the making of one planned result."""
    listed, started, said = _records(run, result)
    with suppress(OSError):  # it exists, or nothing was planned
        started.touch(exist_ok=False)
        said.touch()
    yield
    with suppress(OSError):
        if time.time() - said.stat().st_mtime >= progress.SECONDS_BETWEEN_LINES:
            said.touch()
            sizes = json.loads(listed.read_bytes())
            done = [size for name, size in sizes.items() if result.with_name(name).exists()]
            share, seconds = sum(done) / max(1, sum(sizes.values())), time.time() - started.stat().st_mtime
            progress.say(f"{doing} ({len(done):,} of {len(sizes):,})", share, seconds)


def _records(run: Run, result: Path) -> list[Path]:
    """The plan, and two files whose times are those of the start and of the last line."""
    return [run.folder / "progress" / f"{result.parent.name}.{name}" for name in ("json", "started", "said")]
