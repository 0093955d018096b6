"""On one draft, after any edits and undos, the editor shows what the next run publishes."""

import random
from contextlib import suppress
from itertools import combinations

import pytest

from api_client import API, EDITOR, start
from homes import night, query, write
from prereq.core import lake
from prereq.core.errors import UserError
from prereq.core.home import Home
from prereq.core.ids import new_id
from prereq.corrections import edits
from prereq.corrections.chains import reach
from prereq.ingest.collection.ingest import read_material
from prereq.publish.warehouse.graph import write_graph
from prereq.resolve.step import resolve
from prereq.serve.editor import saving
from prereq.serve.editor.history import history
from prereq.serve.editor.requests import Edit
from prereq.serve.guide.edited import Edited
from prereq.serve.guide.graph import Graph
from prereq.serve.guide.guide import Guide

NAMES = ["Light", "Ray", "Mirror", "Lens", "Focus", "Image", "Prism", "Eye"]
OTHERS = ["Beam", "Glass", "Near miss"]
ACTIONS = ["confirm", "deny", "approve"] * 3 + ["drop", "keep", "add", "rename", "merge", "assume"]
SHEETS = {
    "resources.csv": "resource,text\nOptics,Light and rays and a lens.\nSight,The eye and light.\n",
    "reviews/first.csv": "prerequisite,dependent,verdict,reviewer\nRay,Lens,yes,Ann\nPrism,Eye,no,Bo\n",
}


def random_edit(chance, names):
    action, (item, *others) = chance.choice(ACTIONS), chance.sample(names, len(names))
    change = {"action": action, "item": item, "to": ""}
    if action in ("drop", "keep", "add"):
        change["item"] = chance.choice([item, *NAMES, *OTHERS, "Sight"])
    elif action != "assume" and others:
        change["to"] = {"approve": others[: chance.randint(0, 3)], "rename": chance.choice(NAMES + OTHERS)}.get(
            action, others[0]
        )
    return {"corrections": [change], "reviewer": chance.choice(["Ann", "Bo", "Cy"])}


def shown(graph):
    concepts = {id: item for id, item in graph.items.items() if item.level == "concept"}
    return {
        "concepts": {id: (item.item, item.aliases, item.status, item.is_assumed) for id, item in concepts.items()},
        "resources": graph.items.keys() - concepts.keys(),
        **{
            table: {(concepts[a].item, concepts[b].item): need for b in concepts for a, need in lists[b].items()}
            for table, lists in [("needs", graph.lists), ("edges", graph.edges)]
        },
    }


def published(folder):
    source = {(row["prerequisite"], row["dependent"]): row["decided_by"] for row in lake.read(folder, "needs")}
    states = {(r["level"], r["item"]): (r["status"], r["is_assumed"]) for r in lake.read(folder, "item_states")}
    return {
        "concepts": {
            r["id"]: (r["concept"], r["aliases"], *states["concept", r["concept"]])
            for r in lake.read(folder, "concepts")
        },
        "resources": {row["id"] for row in lake.read(folder, "resources")},
        **{
            table: {
                (pair := (row["prerequisite"], row["dependent"])): (row["score"], source[pair], row["certainty"])
                for row in lake.read(folder, table)
            }
            for table in ("needs", "edges")
        },
    }


def is_in_effect(row, ids, graph):
    first, *others = ids
    match row.action:
        case "drop":
            return first is None
        case "merge":
            return [first] == others
        case "rename":
            return graph.items[first].item == row.second
        case "assume":
            return not graph.edges[first] and not graph.leads_to[first]
        case "approve":
            return graph.lists[first].keys() == set(others)
        case "confirm" | "deny":
            return (first in reach(graph.lists, others)) == (row.action == "confirm")
    return first in graph.items


def assert_in_effect_or_reported(edited):
    """Of each edit that no later one is about."""
    graph, seen = edited.outcome(edited.statements(edited.saved())).graph, set()
    for entry in reversed(history(edited, True)):
        row = next(row for row in edited.statements(edited.saved()) if row.file == entry.file)
        named = [name.id for name in row.names]
        ids = [id if id in graph.items else graph.redirects.get(id) for id in named]
        if (
            entry.id
            and not entry.notes
            and seen.isdisjoint(named)
            and (ids == named or row.action in ("drop", "merge"))
        ):
            assert is_in_effect(row, ids, graph), row
        seen.update(named, ids)


@pytest.mark.parametrize("seed", range(6))
def test_the_editor_and_the_next_ingestion_agree(seed, tmp_path):
    chance, folder, material = random.Random(seed), tmp_path / "c", tmp_path / "material"
    for file, text in SHEETS.items():
        write(folder / file, text)
    material.mkdir()
    read_material("c", folder, {}, {}, material)
    proposals = [{"concept": name, "is_proposed": name in NAMES, "aliases": []} for name in [*NAMES, OTHERS[-1]]]
    lake.write(material, "proposals", "c", proposals)
    draft = [
        {"prerequisite": a, "dependent": b, "score": chance.random(), "direct": 0.5, "is_chosen": chance.random() < 0.3}
        for a, b in combinations([new_id("c", "concept", name) for name in NAMES], 2)
    ]
    live = graph = None
    for number in range(6):
        (out := tmp_path / str(number)).mkdir()
        sheets = [file.relative_to(folder).as_posix() for file in folder.glob("reviews/**/*.csv")]
        resolve("c", folder, sheets, material, material, live, out)
        lake.write(out, "draft", "c", draft)
        lake.write(out, "model_lists", "c", [{"concept": "Image", "needs": ["Lens", "Ray"]}])
        write_graph("c", out, out)
        if graph:
            assert shown(graph) == published(out)
        live, taken = out, set(map(edits.id_of, sheets)) - {None}
        edited = Edited(Graph("c", "", {}, {}, {}, {}, {}), out, folder, taken)
        for _ in range(8):
            graph = edited.outcome(edited.statements(edited.saved())).graph
            names = [item.item for item in graph.items.values() if item.level == "concept"] or NAMES
            if chance.random() < 0.25 and edited.saved():
                saving.undo(edited, chance.choice(list(edited.saved())), None)
            else:
                with suppress(UserError):
                    saving.save(edited, Edit(**random_edit(chance, names)))
            assert_in_effect_or_reported(edited)
        graph = edited.outcome(edited.statements(edited.saved())).graph
    assert len(edited.saved()) > 3


def test_the_editor_the_next_release_sql_python_and_http_agree(tmp_path):
    chance, folder = random.Random(0), tmp_path / "sources/collections/school"
    write(tmp_path / "prereq.toml", 'models = ["combined"]\ntop_up = 1\n')
    # Spare concepts, since the edits that may wait for training are a share of the items.
    write(folder / "concepts.csv", "\n".join(["concept", *NAMES, *(f"Topic {number}" for number in range(40))]))
    write(folder / "concept_labels.csv", "prerequisite,dependent,label\nLight,Ray,1\nRay,Image,1\nEye,Lens,0\n")
    night(tmp_path)
    client, saved = start(Home(tmp_path)), []

    def names():
        return [item.item for item in Guide(tmp_path).read(None)[1].items.values() if "Topic" not in item.item]

    def paths():
        return {name: client.get(f"{API}/path", params={"target": name}).json() for name in names()}

    for _ in range(2):
        for _ in range(16):
            if chance.random() < 0.3 and saved:
                client.delete(f"{API}/edits/{saved.pop(chance.randrange(len(saved)))}", headers=EDITOR)
            elif (answer := client.post(f"{API}/edits", json=random_edit(chance, names()), headers=EDITOR)).is_success:
                saved.append(answer.json()["id"])
        before, graph = paths(), Guide(tmp_path).read(None)[1]
        assert graph.pending
        night(tmp_path)
        after = Guide(tmp_path).read(None)[1]
        assert (after.pending, shown(after), paths()) == ([], shown(graph), before)
        for name, steps in before.items():
            by_sql = query(tmp_path, "select item from learning_path('school', 'concept', ?, [])", name)
            by_python = [step.item for step in Guide(tmp_path).path(name)]
            assert [item for (item,) in by_sql] == by_python == [step["item"] for step in steps]
        assert set(query(tmp_path, "select prerequisite, dependent from needs")) == shown(graph)["needs"].keys()
    assert [entry["is_published"] for entry in client.get(f"{API}/history").json()] == [True] * len(saved)
