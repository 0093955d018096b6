"""Times the demo and each command on its home, as whole processes, and a run under the scheduler.

python benchmarks/commands.py [--scheduler]
"""

import argparse
import sys
import tempfile
from datetime import datetime
from pathlib import Path

from measure import timed

from prereq.demo.sample import COLLECTION, TARGET


def commands(home: Path) -> None:
    timed("--help", "--help")
    timed("demo", "demo", "--home", home)
    pairs = home.parent / "pairs.csv"
    pairs.write_text(f"collection,level,prerequisite,dependent\n{COLLECTION},concept,Speed,{TARGET}\n")
    for title, *arguments in [
        ("run, with no change", "run"),
        ("score", "score", pairs),
        ("path", "path", TARGET),
        ("why", "why", "Speed", TARGET),
        ("sql", "sql", "from edges"),
        ("export", "export", "--out", home.parent / "export"),
        ("status", "status"),
        ("doctor", "doctor"),
    ]:
        timed(title, *arguments, "--home", home)


def scheduler(home: Path) -> None:
    sys.path.append(str(Path(__file__).parents[1] / "tests"))
    from servers import airflow

    with airflow(home) as server:
        for count, title in enumerate(["scheduler, with no change", "scheduler, with a new concept"], 1):
            server.trigger()
            run = server.settle(lambda runs, count=count: len(runs) == count)[-1]
            took = datetime.fromisoformat(run["end_date"]) - datetime.fromisoformat(run["start_date"])
            print(f"{title:44}{took.total_seconds():8.1f} s  {run['state']}", flush=True)
            with (home / "sources/collections" / COLLECTION / "concepts.csv").open("a") as sheet:
                sheet.write("Jerk\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scheduler", action="store_true")
    with tempfile.TemporaryDirectory() as scratch:
        with_scheduler = parser.parse_args().scheduler
        commands(Path(scratch) / "home")
        if with_scheduler:
            scheduler(Path(scratch) / "home")
