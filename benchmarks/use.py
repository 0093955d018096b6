"""Times the commands, audits and explorer on a generated release of N concepts and 1.5 N videos.

    python benchmarks/use.py [--concepts 10000]

Commands are timed whole, as new processes. The floor is a Python that only opens the release.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

from prereq.core.home import Home
from prereq.serve.explorer.page import render_page
from prereq.serve.live import connect

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from made_release import make_release, random_tables

AUDITS = ["misordered_resources", "untaught_concepts", "retirement_impact", "bottleneck_concepts", "edge_changes"]
# Runs a script in the page, and waits until its effect is painted.
PAINTED = """async () => {{
    const start = performance.now();
    {script};
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return (performance.now() - start) / 1000;
}}"""


def report(name: str, seconds: float, cpu: str = "") -> None:
    print(f"| {name} | {seconds:.3f} | {cpu} |", flush=True)


def timed(name: str, work: Callable[[], object], repeats: int = 1) -> None:
    walls, before = [], sum(os.times()[:4])
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        walls.append(time.perf_counter() - start)
    report(name, statistics.median(walls), f"{(sum(os.times()[:4]) - before) / repeats:.2f}")


def time_commands(home: Home, early: str, middle: str, last: str) -> None:
    def python(*arguments: object) -> Callable[[], object]:
        environment = os.environ | {"PREREQ_HOME": str(home.root)}
        command = [sys.executable, *map(str, arguments)]
        return partial(subprocess.run, command, env=environment, check=True, capture_output=True)

    prereq = partial(python, "-m", "prereq")
    opening = "import duckdb, sys; duckdb.connect(sys.argv[1], read_only=True)"
    timed("floor", python("-c", opening, home.live_release() / "warehouse.duckdb"), 5)
    timed("path to the last concept", prereq("path", last, "--json"), 5)
    timed("path, loose names, with --known", prereq("path", last.upper(), "--known", middle.upper()), 5)
    timed("why, across the whole graph", prereq("why", early, last), 5)
    timed("search, misspelt", prereq("search", "theorry 12"), 5)
    timed("next", prereq("next", "--known", middle), 5)
    timed("sql, one count", prereq("sql", "select count(*) from edges"), 5)
    timed("review", prereq("review", "--out", home.root / "review.xlsx"))
    timed("export, all formats", prereq("export", "--out", home.root / "export"))


def time_explorer(home: Home, chromium: str, last: str) -> None:
    page_file = home.live_release() / "explorer.html"
    timed("write the explorer", lambda: page_file.write_text(render_page(home.live_release())))
    actions = {
        "search": "const box = document.getElementById('search'); box.value = 'theory'; box.click(); box.value = ''",
        "open the last concept": f"location.hash = 'item={last}'; await new Promise((done) => onhashchange = done)",
        "tick a step": "document.querySelector('.steps input').click()",
        "first evidence": "document.querySelector('.arrow').dispatchEvent(new Event('click'))",
    }
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.goto(page_file.as_uri())
        page.wait_for_selector(".book")
        loaded = page.evaluate("performance.now() / 1000")
        report(f"explorer: load {page_file.stat().st_size / 1e6:.0f} MB", loaded)
        for name, script in actions.items():
            report(f"explorer: {name}", page.evaluate(PAINTED.format(script=script)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--concepts", type=int, default=10_000)
    tables = random_tables(parser.parse_args().concepts, seed=1)
    spare = tables["resources"][::2]
    tables["resources"] += [row | {"resource": f"another {row['resource']}"} for row in spare]
    names = [row["concept"] for row in tables["concepts"]]
    print("| Step | Seconds | CPU seconds |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        home = make_release(Path(folder), tables)
        time_commands(home, names[5], names[len(names) // 2], names[-1])
        with connect(home) as connection:
            for view in AUDITS:
                timed(view, lambda view=view: connection.sql(f"from {view}").fetchall())
        if chromium := shutil.which("chromium"):
            time_explorer(home, chromium, names[-1])


if __name__ == "__main__":
    main()
