"""Makes a release from rows, in a moment: the marts for users are built from their real SQL, as dbt compiled it."""

import json
import random
import re
from collections import Counter, defaultdict
from datetime import UTC, datetime

import duckdb
import pyarrow as pa

from prereq.core import lake
from prereq.core.home import FORMAT, Home
from prereq.core.ids import new_id
from prereq.core.manifest import Manifest
from prereq.core.pairs import LEVELS
from prereq.publish.releases.publish import publish
from prereq.publish.warehouse.graph import write_graph
from prereq.schema import project
from prereq.schema.database import create_tables

BUILT = ["edges", "needs", "items", "lessons", "edge_evidence", "need_evidence", "close_call_evidence", "spellings"]
BUILT += ["review_disagreements"]
ENDS = ("prerequisite", "dependent")


def make_release(root, tables):
    """`tables` gives rows for published tables and for `given_labels`. Columns that a row lacks are null.

    The graph is made by the real rule, with the predicted rows of `edges` as the draft and the others as labels.
    """
    home = Home(root)
    (home.releases / "r1").mkdir(parents=True)
    (home.releases / "r1" / "manifest.json").write_text(json.dumps({"format": FORMAT}))
    home.live_pointer.write_text("r1")
    with duckdb.connect(home.live_release() / "warehouse.duckdb") as connection:
        create_tables(connection)
        connection.execute("insert into release values ('r1', ?, 'r0', ?)", [datetime(2026, 3, 4, 2, 30), FORMAT])
        for table in ("given_labels", "given_containment", "curriculum_reasons", "mentions"):
            empty = pa.schema({"collection": pa.string(), **lake.TABLES[table]}).empty_table()
            connection.from_arrow(empty).create(table)
        for name in {row["collection"] for rows in tables.values() for row in rows}:
            own = {table: [row for row in rows if row["collection"] == name] for table, rows in tables.items()}
            _write_graph(home.live_release() / "collections" / name, defaultdict(list, own))
        for table in lake.GRAPH:
            parts = [lake.read_table(folder, table) for folder in home.live_release().glob("collections/*")]
            empty = pa.schema({"collection": pa.string(), **lake.GRAPH[table]}).empty_table()
            connection.register(f"lake_{table}", pa.concat_tables([empty, *parts]))
        for table, rows in _completed(tables).items():
            if rows and table != "edges":
                declared = connection.table(table).columns
                rows = [_ids(table, row, declared) | row for row in rows]
                columns = {name: [row.get(name) for row in rows] for name in {name for row in rows for name in row}}
                connection.register("given_rows", pa.table(columns))
                connection.execute(f"insert into {table} by name from given_rows")
        connection.execute(
            "insert into review_candidates by name select * rename (score as chance_of_yes) from close_calls"
        )
        _build_marts(connection)
    return home


def publish_empty(home, *partitions):
    """A real release with no collections. Gives its id."""
    empty = {"settings": {}, "sources": {}, "rejected": {}, "collections": {}, "code_version": "", "inputs": ""}
    contents = Manifest(surveyed_at=datetime.now(UTC), partitions=list(partitions), **empty)
    return publish(home, contents, {}, home.live_release().name if home.live_pointer.exists() else None).name


def _write_graph(folder, tables):
    name = folder.name

    def id_of(row, end):
        return new_id(name, row["level"], row[end])

    def statement(row, **more):
        said = {"action": "confirm" if row.get("label", 1) else "deny", "description": "", "level": row["level"]}
        named = {"first": row["prerequisite"], "second": row["dependent"]}
        named |= {"first_id": id_of(row, ENDS[0]), "second_id": id_of(row, ENDS[1])}
        signed = {"file": "concept_labels.csv", "date": row.get("reviewed_on"), "arrival": 0, "is_review": False}
        return signed | row | said | named | more

    state = {"is_present": True, "is_spare": False, "is_remembered": True, "mentioned_in": []}
    items = [
        row | state | {"level": level, "id": new_id(name, level, row[level]), **_called(row[level])}
        for level in LEVELS
        for row in tables[f"{level}s"]
    ] + [
        row
        | state
        | {"id": row["old_id"], "name": row["old_name"], "names": [row["old_name"]], "merged_into": row["id"]}
        for row in tables["redirects"]
    ]
    labels = [row for row in tables["edges"] + tables["labels"] if row["origin"] == "given"]
    predicted = [row for row in tables["edges"] if row["origin"] == "predicted"]
    drafted = {
        (id_of(row, ENDS[0]), id_of(row, ENDS[1])): row | {"direct": row["score"], "is_chosen": is_chosen}
        for rows, is_chosen in [(tables["close_calls"], False), (predicted, True)]
        for row in rows
    }
    folder.mkdir(parents=True)
    for table, rows in {
        "source_items": items,
        "statements": [*map(statement, labels), *(statement(row, is_review=True) for row in tables["reviews"])],
        "draft": [row | dict(zip(ENDS, pair, strict=True)) for pair, row in drafted.items()],
        "model_lists": [],
    }.items():
        lake.write(folder, table, name, rows)
    write_graph(name, folder, folder)


def _called(name):
    return {"name": name, "names": [name]}


def _completed(tables):
    """Rows with the order and lesson ranks that the steps would have given them."""
    ranks = Counter()
    coverings = []
    for row in sorted(tables.get("coverings", []), key=lambda row: -row["teaches"]):
        ranks[concept := (row["collection"], row["concept"])] += 1
        coverings.append({"rank": ranks[concept] if row["teaches"] >= 0.5 else None} | row)
    reviews = [{"sequence": number} | row for number, row in enumerate(tables.get("reviews", []))]
    return tables | {"coverings": coverings, "reviews": reviews} | _mentions(tables)


def _mentions(tables):
    """Each covering's first mention. A recording's text is its transcript."""
    texts, seconds = {}, defaultdict(list)
    for row in tables.get("transcripts", []):
        before = texts.get(key := (row["collection"], row["resource"]), "")
        texts[key] = f"{before}{row['text']} "
        seconds[key].append((len(before), row["start"]))
    resources = [{"text": texts.get((row["collection"], row["resource"]))} | row for row in tables.get("resources", [])]
    texts = {(row["collection"], row["resource"]): (row["text"] or "").lower() for row in resources}
    mentions = []
    for row in tables.get("coverings", []):
        key = row["collection"], row["resource"]
        if (offset := texts.get(key, "").find(row["concept"].lower())) >= 0:
            start = max((second for at, second in seconds[key] if at <= offset), default=None)
            mentions.append(
                {"collection": key[0], "resource": key[1], "concept": row["concept"], "offset": offset, "start": start}
            )
    return {"resources": resources, "mentions": mentions}


def _ids(table, row, declared):
    if table in ("concepts", "resources"):
        return {"id": new_id(row["collection"], table[:-1], row[table[:-1]])}
    return {
        f"{column}_id": new_id(row["collection"], column if column in LEVELS else row.get("level", "concept"), name)
        for column, name in row.items()
        if f"{column}_id" in declared and name
    }


def _build_marts(connection):
    """From dbt's compiled SQL. A source is read from the table of its name."""
    done = set(project.marts()) - set(BUILT)

    def source(found):
        if found[1] == "resources":
            return "(select *, url || '#t=' as url_before_second from resources)"
        return f"lake_{found[1]}" if found[1] in lake.GRAPH else found[1]

    def build(name):
        if name not in done:
            done.add(name)
            model = project.models()[name]
            for parent in model.refs:
                build(parent)
            query = re.sub(r"read_parquet\('lake/\*/(\w+)\.parquet'[^)]*\)", source, model.sql)
            connection.execute(
                f"insert into {name} by name {query}" if name in BUILT else f"create temp table {name} as {query}"
            )

    for name in BUILT:
        build(name)


def random_tables(size, seed=0, collection="big", window=400):
    """Concepts that each need up to three among the `window` before, a video for each, and close calls."""
    chance = random.Random(seed)
    names = [f"{''.join(chance.choices('aeioubdklmnrst', k=7))} theory {number}" for number in range(size)]
    tables = {
        name: []
        for name in ["concepts", "resources", "transcripts", "coverings", "edges", "close_calls", "given_labels"]
    }

    def add(table, **row):
        tables[table].append({"collection": collection} | row)

    for number, name in enumerate(names):
        earlier = names[max(0, number - window) : number]
        near = chance.sample(earlier, min(len(earlier), 8))
        needs, video = near[: chance.randint(0 if number % 10 == 0 else 1, 3)], f"video {number}"
        add("concepts", concept=name, description=f"An idea. It extends {' and '.join(needs[:2])} to harder cases.")
        add(
            "resources",
            resource=video,
            title=f"Lecture on {name}",
            kind="video",
            file=f"videos/{number}.mp4",
            minutes=6,
        )
        for place, concept in enumerate([*needs, name]):
            add(
                "coverings",
                resource=video,
                concept=concept,
                mentions=1,
                teaches=0.9 if concept == name else 0.1,
                start=30.0 * place,
            )
            add("transcripts", resource=video, start=30.0 * place, text=f"Now let us look at {concept} once more.")
        for other in near:
            pair = {"level": "concept", "prerequisite": other, "dependent": name}
            if other not in needs:
                add("close_calls", **pair, score=chance.uniform(0.02, 0.5))
            elif chance.random() < 0.5:
                add("edges", **pair, score=chance.uniform(0.5, 1), origin="predicted")
            else:
                add("edges", **pair, score=1.0, origin="given")
                add("given_labels", **pair, label=1, file="concept_labels.csv", row_number=number)
    return tables
