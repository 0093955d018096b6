"""Times the demo and each command on its home, as whole processes, and runs under the scheduler.

python benchmarks/commands.py
"""

import sys
import tempfile
from collections.abc import Callable, Mapping
from datetime import datetime
from pathlib import Path

from measure import timed, watched

from prereq.demo.sample import COLLECTION, TARGET

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from servers import airflow


def time_readers(home: Path, collection: str, early: str, late: str) -> None:
    """The commands that read the live release. `early` and `late` are concepts."""
    pairs = home.parent / "pairs.csv"
    pairs.write_text(f"collection,level,prerequisite,dependent\n{collection},concept,{early},{late}\n")
    for command, *arguments in [
        ("score", pairs),
        ("path", late),
        ("next", "--known", early),
        ("why", early, late),
        ("sql", "select count(*) from edges"),
        ("review", "--out", home.parent / "review.xlsx"),
        ("export", "--out", home.parent / "export"),
        ("status",),
    ]:
        timed(command, command, *arguments, "--home", home)


def time_scheduler(home: Path, changes: Mapping[str, Callable[[], object]]) -> None:
    """A run after each change. Memory includes the scheduler and the UI."""
    with airflow(home) as server:
        for count, (title, change) in enumerate(changes.items(), 1):
            change()
            server.trigger()
            with watched(server.process.pid) as peak:
                run = server.settle(lambda runs, count=count: len(runs) >= count)[-1]
            if run["state"] != "success":
                sys.exit(f"{title}: the run failed")
            took = datetime.fromisoformat(run["end_date"]) - datetime.fromisoformat(run["start_date"])
            print(f"{f'scheduler, {title}':44}{took.total_seconds():8.1f} s{'':14}{peak() / 1e6:8.0f} MB", flush=True)


def main(home: Path) -> None:
    folder = home / "sources/collections" / COLLECTION
    timed("--help", "--help")
    timed("demo", "demo", "--home", home)
    timed("run, with no change", "run", "--home", home)
    time_readers(home, COLLECTION, "Speed", TARGET)
    timed("doctor", "doctor", "--home", home)
    timed("parse", "parse", next(folder.rglob("*.pdf")), "--json")
    timed("transcribe", "transcribe", max(folder.rglob("*.mp4")), "--json")

    def add_concept(name: str) -> None:
        with (folder / "concepts.csv").open("a") as sheet:
            sheet.write(f"{name}\n")

    add_concept("Jerk")
    timed("run, with a new concept", "run", "--home", home)
    time_scheduler(home, {"with no change": lambda: None, "with a new concept": lambda: add_concept("Impulse train")})


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch) / "home")
