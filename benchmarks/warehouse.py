"""Times dbt and publishing alone, on made-up tables: a first build, and the build after one verdict.

At scale 10 the collection has 10,000 concepts, 15,000 videos and 10,000 sections.
"""

import argparse
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import duckdb
import psutil
from generated_home import Subject

from prereq.core import dbt, lake
from prereq.core.home import Home
from prereq.core.manifest import Build, Manifest
from prereq.core.settings.root import Settings
from prereq.ingest.clickstream.extract import extract
from prereq.publish.releases.publish import publish
from prereq.publish.warehouse.build import DERIVED, build_release_tables, build_tables, tables_in

# Every item has 100 candidates, of which a quarter score high enough to be close calls.
_SCORES = """
    with items as (
        select 'concept' as level, concept as item, row_number() over () as place from '{0}/concepts.parquet'
        union all
        select 'resource', resource, row_number() over () from '{0}/resources.parquet'
    ),
    candidates as (select *, unnest(range(1, 101)) as back from items)
    select
        items.level, items.item as prerequisite, candidates.item as dependent, model,
        (0.5 / back)::float as score, (0.5 / back)::float as overall, (0.25 / back)::float as direct
    from (values ('combined'), ('rules')) as models (model), candidates
    join items on items.level = candidates.level and items.place = candidates.place - back
"""


def write_tables(folder: Path, name: str, subject: Subject) -> None:
    names = subject.names
    rows: dict[str, list[lake.Row]] = {table: [] for table in lake.TABLES}
    for number, concept in enumerate(names):
        rows["concepts"].append(
            {"id": f"{name}{number:036}", "concept": concept, "description": subject.text(number, 30)}
        )
        for need in subject.needs[number]:
            pair = {"level": "concept", "prerequisite": names[need], "dependent": concept}
            rows["given_labels"].append(pair | {"label": 1, "file": "concept_labels.csv", "row_number": number})
            rows["edges"].append(pair | {"score": 1.0, "origin": "given", "certainty": "confirmed"})
    for number in range(int(2.5 * len(names))):
        _add_resource(rows, name, subject, number)
    rows["models"] = [{"level": level, "model": "combined", "is_default": True} for level in ("concept", "resource")]
    for table, listed in rows.items():
        lake.write(folder, table, name, listed)
    lake.write(folder, "scores", name, duckdb.sql(_SCORES.format(folder)).to_arrow_table())
    extract(Home(folder), name, folder, [], Settings().clickstream, folder)


def _add_resource(rows: dict[str, list[lake.Row]], name: str, subject: Subject, number: int) -> None:
    names, resource = subject.names, f"resource {number}"
    concept, is_video = number % len(names), number >= len(names)
    text = subject.text(concept, 420 if is_video else 1350)
    where = {"resource": resource, "file": f"{number}.mp4" if is_video else f"{number // 50}.pdf"}
    about = {"id": f"{name}r{number:035}", "title": names[concept], "kind": "video" if is_video else "section"}
    rows["resources"].append(where | about | {"text": text, "series": f"course {number // 50}", "position": number})
    if is_video:
        rows["transcripts"] += [
            where | {"start": at / 16, "text": text[at : at + 80]} for at in range(0, len(text), 80)
        ]
    else:
        rows["sections"].append(where | {"text": text, "position": number})
    for other in [concept, *subject.needs[concept]]:
        pair, at = {"resource": resource, "concept": names[other]}, -1
        lesson = (
            {"rank": number // len(names) + 1, "offset": 0, "teaches": 0.9} if other == concept else {"teaches": 0.1}
        )
        rows["coverings"].append(pair | lesson | {"mentions": text.count(names[other])})
        while (at := text.find(names[other], at + 1)) >= 0:
            rows["mentions"].append(pair | {"offset": at})
        if other != concept:
            ends = {"prerequisite": f"resource {number - concept + other}", "dependent": resource}
            rows["edges"].append(
                ends | {"level": "resource", "score": 0.7, "origin": "predicted", "certainty": "likely"}
            )


def add_verdict(folder: Path, name: str) -> None:
    """A denied edge."""
    denied, *edges = lake.read(folder, "edges")
    for table, rows in {"edges": edges, "reviews": [denied | {"label": 0, "sequence": 1}]}.items():
        (folder / f"{table}.parquet").unlink()  # a release shares it
        lake.write(folder, table, name, rows)


@contextmanager
def timed(what: str) -> Iterator[None]:
    def cpu() -> float:
        return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children())

    wall, used = time.perf_counter(), cpu()
    yield
    print(f"{what:32} {time.perf_counter() - wall:6.1f} s, {cpu() - used:6.1f} s of CPU")


def go_live(home: Home, folders: dict[str, Path], occasion: str) -> None:
    sources = {name: tables_in([folder]) for name, folder in folders.items()}
    derived, marts = (
        {name: home.cache / stage / occasion / name for name in folders} for stage in ("derived", "marts")
    )
    with timed(f"{occasion}: labels"):
        build_tables(home, Settings(), DERIVED, sources, derived)
    with timed(f"{occasion}: marts"):
        build_release_tables(home, Settings(), sources, marts)
    empty = {"settings": {}, "sources": {}, "rejected": {}, "partitions": [], "code_version": "", "inputs": ""}
    contents = Manifest(surveyed_at=datetime.now(UTC), collections=dict.fromkeys(folders, Build(inputs="-")), **empty)
    with timed(f"{occasion}: release"):
        publish(home, contents, marts, home.live_release().name if home.live_pointer.exists() else None)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scale", type=float)
    parser.add_argument("--collections", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as root:
        folders = {f"c{number}": Path(root, "made", str(number)) for number in range(arguments.collections)}
        for seed, (name, folder) in enumerate(folders.items()):
            folder.mkdir(parents=True)
            write_tables(folder, name, Subject(arguments.scale, seed))
        with timed("starting dbt"):
            dbt.invoke(["list", "--select", "edges"], Path(root))
        go_live(Home(Path(root)), folders, "first build")
        add_verdict(folders["c0"], "c0")
        go_live(Home(Path(root)), folders, "one verdict")
