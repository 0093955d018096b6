"""Times Auto-req's features on a catalogue of videos cut from real transcripts.

python benchmarks/autoreq.py RESOURCES.csv...    (each with `title` and `text` columns)
"""

import argparse
import csv
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from prereq.core.settings.root import Settings
from prereq.learn.models.autoreq.features import BLOCK, pair_features, prepare
from prereq.learn.models.calibration import random_pairs
from prereq.learn.models.evidence import Items
from prereq.text.phrases import key_phrases


def catalogue(files: list[Path], videos: int, length: int, rng: np.random.Generator) -> Items:
    """Each video is a random stretch of a transcript, titled by its key phrases, with a full taxonomy."""
    csv.field_size_limit(1 << 30)
    rows = []
    for file in files:
        with file.open(encoding="utf-8-sig", newline="") as lines:
            rows += [(file.parent.name, row["title"], row["text"].split()) for row in csv.DictReader(lines)]
    titles, texts = [], []
    taxonomy: list[tuple[str, ...]] = []
    for course, lecture, words in (rows[number] for number in rng.integers(len(rows), size=videos)):
        start = rng.integers(max(len(words) - length, 1))
        texts.append(" ".join(words[start : start + length]))
        first, second, *_ = [*key_phrases(texts[-1], 2), "", ""]
        titles.append(f"{first} and {second}")
        taxonomy.append((course, "12", lecture, first, second))
    names = list(map(str, range(videos)))
    return Items(names, titles, texts, [[]] * videos, taxonomy, np.full(videos, -1), np.full(videos, np.nan))


@contextmanager
def timed(what: str) -> Iterator[None]:
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    print(f"{what}: {time.perf_counter() - wall:.1f} s ({time.process_time() - cpu:.1f} CPU s)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("resources", nargs="+", type=Path)
    parser.add_argument("--videos", type=int, default=1500)
    parser.add_argument("--words", type=int, default=1000, help="most per video (the paper's average 418)")
    parser.add_argument("--pairs", type=int, default=100_000)
    args = parser.parse_args()

    rng = np.random.default_rng(0)
    items = catalogue(args.resources, args.videos, args.words, rng)
    pairs = random_pairs(np.arange(args.videos), args.pairs, rng)
    with timed(f"Preparing {args.videos:,} videos, with any vectors that are not yet cached"):
        prepare(items, Settings())
    with timed("Preparing them again"):
        prepared = prepare(items, Settings())
    with timed(f"Features of {args.pairs:,} random pairs"):
        for start in range(0, len(pairs), BLOCK):
            features = np.hstack(list(pair_features(prepared, pairs[start : start + BLOCK]).values()))
    print(f"{features.shape[1]} features a pair")


if __name__ == "__main__":
    main()
