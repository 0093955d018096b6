"""Times `prereq.open` and `prereq serve` on a generated release of N concepts and as many videos.

    python benchmarks/api.py [--concepts 10000] [--topic 200] [--requests 5000]

Edges stay within topics of `--topic` concepts, which sets how long paths are. Targets are drawn at random, and every
other one is typed in upper case. Halfway through the requests, another release goes live.
"""

import argparse
import http.client
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import psutil

import prereq
from prereq.core.files import write_text
from prereq.core.home import Home

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from made_release import make_release, random_tables

CLIENTS = 4
OPENING = """
import sys, time
wall, cpu = time.perf_counter(), time.process_time()
import prereq
guide = prereq.open(sys.argv[1])
print(f"import and open: {time.perf_counter() - wall:.2f} s, {time.process_time() - cpu:.2f} CPU s")
guide.path(sys.argv[2])
print(f"and the first path: {time.perf_counter() - wall:.2f} s, {time.process_time() - cpu:.2f} CPU s")
"""


def generate(folder: Path, size: int, topic: int) -> tuple[Home, list[str]]:
    tables = random_tables(size, seed=1, window=max(topic // 5, 8))
    topics = {row["concept"]: number // topic for number, row in enumerate(tables["concepts"])}
    for table in ("edges", "close_calls", "given_labels"):
        tables[table] = [row for row in tables[table] if topics[row["prerequisite"]] == topics[row["dependent"]]]
    (Home(folder).collections / "big").mkdir(parents=True)
    return make_release(folder, tables), list(topics)


def time_python(home: Home, targets: list[str]) -> None:
    subprocess.run([sys.executable, "-c", OPENING, home.root, targets[0]], check=True)
    guide = prereq.open(home.root)
    guide.path(targets[1])
    lengths, milliseconds = [], []
    for target in targets:
        start = time.thread_time()
        lengths.append(len(guide.path(target)))
        milliseconds.append(1000 * (time.thread_time() - start))
    slow = statistics.quantiles(milliseconds, n=100)[-1]
    print(f"a path of {statistics.mean(lengths):.0f} steps on average, {max(lengths)} at most: ", end="")
    print(f"median {statistics.median(milliseconds):.2f} CPU ms, 99th percentile {slow:.2f}")


def time_server(home: Home, targets: list[str]) -> None:
    following = shutil.copytree(home.live_release(), home.releases / "r2")
    command = [sys.executable, "-m", "prereq", "serve", "--port", "0", "--home", str(home.root)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url, _, token = server.stdout.readline().split()[-1].partition("#token=")
            time_paths(
                psutil.Process(server.pid), urlsplit(url).netloc, token, targets, home.live_pointer, following.name
            )
        finally:
            server.terminate()


def time_paths(
    server: psutil.Process, address: str, token: str, targets: list[str], pointer: Path, release: str
) -> None:
    def ask(numbers: range) -> list[int]:
        connection, statuses = http.client.HTTPConnection(address), []
        for number in numbers:
            if number == len(targets) // 2:
                write_text(pointer, release)
            connection.request(
                "GET",
                f"/api/collections/big/path?{urlencode({'target': targets[number]})}",
                headers={"Authorization": f"Bearer {token}"},
            )
            response = connection.getresponse()
            response.read()
            statuses.append(response.status)
        return statuses

    ask(range(2))
    wall, cpu = time.perf_counter(), sum(server.cpu_times()[:2])
    with ThreadPoolExecutor(CLIENTS) as pool:
        shares = pool.map(ask, [range(first, len(targets), CLIENTS) for first in range(CLIENTS)])
        statuses = Counter(status for share in shares for status in share)
    wall, cpu = time.perf_counter() - wall, sum(server.cpu_times()[:2]) - cpu
    print(f"HTTP: {len(targets) / wall:.0f} paths a second, {len(targets) / cpu:.0f} a CPU second of the server")
    print(f"failed requests: {len(targets) - statuses[200]}; the server holds {server.memory_info().rss / 1e6:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--concepts", type=int, default=10_000)
    parser.add_argument("--topic", type=int, default=200)
    parser.add_argument("--requests", type=int, default=5000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        home, names = generate(Path(folder), arguments.concepts, arguments.topic)
        drawn = random.Random(0).choices(names, k=arguments.requests)
        targets = [name.upper() if number % 2 else name for number, name in enumerate(drawn)]
        time_python(home, targets)
        time_server(home, targets)


if __name__ == "__main__":
    main()
