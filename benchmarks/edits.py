"""Times the editor's requests through the API, with no edits waiting and with many.

    python benchmarks/edits.py [--concepts 1000] [--waiting 2000]

The graph is made up, with a video for each concept. Times are medians, in milliseconds.
"""

import argparse
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from api_client import EDITOR, start
from made_release import make_release, random_tables
from prereq.corrections import edits
from prereq.corrections.statements import Statement
from prereq.serve.guide.guide import Guide

API = "/api/collections/big"
REPEATS = 9


def median_time(request: Callable[[], object], repeats: int = REPEATS) -> str:
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        request()
        times.append(time.perf_counter() - started)
    return f"{1000 * statistics.median(times):.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--concepts", type=int, default=1000)
    parser.add_argument("--waiting", type=int, default=2000)
    arguments, chance = parser.parse_args(), random.Random(0)
    with tempfile.TemporaryDirectory() as scratch:
        home = make_release(Path(scratch), random_tables(arguments.concepts, window=40))
        (folder := home.collections / "big").mkdir(parents=True)
        graph = Guide(home.root).read("big")[1]
        concepts = [id for id, item in graph.items.items() if item.level == "concept" and graph.lists[id]]
        client = start(home)

        def post(route: str, action: str) -> None:
            id = chance.choice(concepts)
            to = list(graph.lists[id])[:1] if action == "approve" else f"Name {chance.random()}"
            body = {"corrections": [{"action": action, "item": id, "to": to}], "target": id}
            client.post(f"{API}/{route}", json=body, headers=EDITOR).raise_for_status()

        print(
            "| Edits waiting | First answer after a start | Preview | Approve | Rename | The page's data |\n"
            + "|---" * 6
            + "|"
        )
        for waiting in (0, arguments.waiting):
            for id in chance.choices(concepts, k=waiting):
                row = Statement("confirm", "", "", "", 0, first_id=next(iter(graph.lists[id])), second_id=id)
                edits.save(folder, edits.new_id(), [row])
            cells = [
                median_time(lambda: Guide(home.root).path(concepts[-1]), 1),
                median_time(lambda: post("preview", "approve")),
                median_time(lambda: post("edits", "approve")),
                median_time(lambda: post("edits", "rename")),
                median_time(lambda: client.get(f"{API}/explorer")),
            ]
            print(f"| {waiting:,} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
