"""The data-quality report: a page for each time that a checkpoint ran, and an index of them.

Great Expectations' own templates fetch scripts from several hosts and a logo with an identifier, and their index is
blank offline. These pages need nothing but themselves, so they can be shown behind Airflow's login.
"""

import json
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

from prereq.core.files import write_text
from prereq.publish.pages import render

HISTORY = 100  # runs kept for each checkpoint


@dataclass(frozen=True)
class Check:
    table: str
    description: str
    expectation: str
    success: bool
    observed: str
    samples: list[str]


def add(docs: Path, checkpoint: str, batches: Mapping[tuple[str, ...], Sequence[Check]]) -> None:
    """`batches` has the checks of each group of collections, or dumps, that was validated together."""
    folder, now = docs / checkpoint, datetime.now(UTC)
    failed = [name for names, checks in batches.items() if not all(c.success for c in checks) for name in names]
    run = {
        "page": f"{now:%Y%m%dT%H%M%S.%fZ}.html",
        "time": f"{now:%Y-%m-%d %H:%M:%S} UTC",
        "failed": failed,
        "passed": [name for names in batches for name in names if name not in failed],
    }
    docs.mkdir(exist_ok=True)
    with FileLock(docs / ".lock"):
        runs = [run, *history(docs, checkpoint)][:HISTORY]
        if len(runs) == 1:
            shutil.rmtree(folder, ignore_errors=True)  # an older layout
        write_text(
            folder / "validations" / str(run["page"]),
            render("validation", checkpoint=checkpoint, batches=batches, **run),
        )
        write_text(folder / "history.json", json.dumps(runs))
        write_text(folder / "index.html", render("validations", checkpoint=checkpoint, runs=runs))
        for page in sorted(folder.glob("validations/*.html"))[:-HISTORY]:
            page.unlink()


def history(docs: Path, checkpoint: str) -> list[dict[str, object]]:
    """Newest first."""
    file = docs / checkpoint / "history.json"
    return json.loads(file.read_bytes()) if file.exists() else []
