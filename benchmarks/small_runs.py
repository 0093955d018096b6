"""Times the runs that are mostly overhead: the demo, a quiet night, one verdict, and many small collections.

python benchmarks/small_runs.py [COLLECTIONS]

It uses only the command, so `PYTHONPATH=OTHER_CHECKOUT/tasks` times another version.
"""

import random
import sys
import tempfile
from pathlib import Path

from measure import timed

WORDS = [
    "angle",
    "area",
    "charge",
    "density",
    "energy",
    "force",
    "fraction",
    "heat",
    "length",
    "mass",
    "power",
    "ratio",
    "speed",
    "time",
    "vector",
    "volume",
]


def time_demo(home: Path) -> None:
    timed("demo", "demo", "--home", home)
    timed("a quiet night", "run", "--home", home)
    (reviews := home / "sources/collections/school/reviews").mkdir()
    (reviews / "one.csv").write_text("prerequisite,dependent,verdict\nRatio,Density,yes\n")
    timed("one verdict", "run", "--home", home)


def time_collections(home: Path, count: int) -> None:
    """Each has 16 concepts, and a labelled prerequisite for all but the first."""
    for number in range(count):
        chance = random.Random(number)
        names = chance.sample(WORDS, len(WORDS))
        rows = "".join(f"{chance.choice(names[:place])},{name}\n" for place, name in enumerate(names) if place)
        (folder := home / f"sources/collections/c{number}").mkdir(parents=True)
        (folder / "concept_labels.csv").write_text(f"prerequisite,dependent\n{rows}")
    timed(f"{count} small collections", "run", "--home", home)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        time_demo(Path(scratch) / "demo")
        time_collections(Path(scratch) / "many", int(sys.argv[1]) if sys.argv[1:] else 45)
