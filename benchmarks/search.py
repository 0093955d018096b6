"""Times searches through the API, or grades them.

    python benchmarks/search.py speed [--scale 10]
    python benchmarks/search.py answers HOME QUESTIONS.csv

`speed` uses the texts of `generated_home.py`. They have about a hundred different words, so nearly every passage fits
every search, which is the worst case for an index. QUESTIONS.csv has `collection`, `question`, and the `resource` that
explains it.
"""

import argparse
import csv
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from fastapi.testclient import TestClient
from generated_home import Subject

import prereq
from prereq.core.home import Home
from prereq.core.ids import new_id
from prereq.serve.search.index import FOLDER, write_index
from prereq.serve.search.passages import Cut, Span
from prereq.serve.server.access import Access
from prereq.serve.server.app import create_app

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from made_release import make_release

PASSAGE = 180  # words


def generate(folder: Path, subject: Subject) -> Home:
    """A release with the generated home's names and amount of text, without the run that would make it."""
    names = subject.names
    lengths = {"section": [1350] * len(names), "video": [420] * int(1500 * subject.scale)}
    texts = {f"{kind} {n}": (n % len(names), words) for kind in lengths for n, words in enumerate(lengths[kind])}
    tables = {
        "concepts": [{"collection": "big", "concept": name} for name in names],
        "resources": [{"collection": "big", "resource": name, "title": names[n]} for name, (n, _) in texts.items()],
    }
    home = make_release(folder, tables)
    cuts = [
        Cut(new_id("big", "resource", name), names[concept], subject.text(concept, PASSAGE), Span())
        for name, (concept, words) in texts.items()
        for _ in range(round(words / PASSAGE))
    ]
    (index := home.live_release() / "collections/big" / FOLDER).mkdir()
    started = time.process_time()
    write_index(cuts, index)
    size = sum(file.stat().st_size for file in index.iterdir())
    print(f"{len(cuts):,} passages indexed in {time.process_time() - started:.1f} CPU s, {size / 1e6:.0f} MB")
    return home


def time_searches(home: Home, subject: Subject) -> None:
    drawn = subject.draw.sample(range(len(subject.names)), 50)
    kinds = {
        "the first search": [subject.names[0]],
        "a word": [subject.names[n].split()[0] for n in drawn],
        "a name": [subject.names[n] for n in drawn],
        "a misspelt name": [subject.names[n][:-2] + subject.names[n][:-3:-1] for n in drawn],
        "a sentence of the text": [subject.text(n, 15) for n in drawn],
        "a question of 45 words": [subject.text(n, 45) for n in drawn],
    }
    with TestClient(create_app(prereq.open(home.root), Access("a-token-for-timing", True, True))) as client:
        for kind, texts in kinds.items():
            times = []
            for text in texts:
                wall, cpu = time.perf_counter(), time.process_time()
                assert client.get("/api/collections/big/search", params={"q": text}).json()
                times.append((1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu)))
            wall, cpu = zip(*times, strict=True)
            print(f"{kind:24} median {statistics.median(wall):.1f} ms, at most {max(wall):.1f};", end=" ")
            print(f"CPU {statistics.median(cpu):.1f} and {max(cpu):.1f}")


def grade_answers(home: Path, questions: Path) -> None:
    guide, places = prereq.open(home), defaultdict(list)
    with questions.open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            found = [item.item for item in guide.search(row["question"], collection=row["collection"])]
            places[row["collection"]].append(found.index(row["resource"]) if row["resource"] in found[:3] else 3)
    for collection, own in places.items():
        print(f"{collection}, of {len(own)}: {own.count(0)} first, {len(own) - own.count(3)} in the first three")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    modes = parser.add_subparsers(dest="mode", required=True)
    modes.add_parser("speed").add_argument("--scale", type=float, default=10)
    answers = modes.add_parser("answers")
    for name in ("home", "questions"):
        answers.add_argument(name, type=Path)
    arguments = parser.parse_args()
    if arguments.mode == "answers":
        return grade_answers(arguments.home, arguments.questions)
    with tempfile.TemporaryDirectory() as folder:
        subject = Subject(arguments.scale)
        time_searches(generate(Path(folder), subject), subject)


if __name__ == "__main__":
    main()
