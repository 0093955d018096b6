import random
import uuid

import pyarrow as pa
import pyarrow.parquet as pq

from prereq.core.ids import new_id
from prereq.schema.migration.memory import write_format_1

LIST = {"concepts.csv": "concept\nForce\nMass\n"}
VERDICTS = "prerequisite,dependent,verdict\n"


def prose(seed, changed=0.0, length=200):
    """A text that a seed decides, with a share of its words revised."""
    words, edits = random.Random(seed), random.Random(0)
    return " ".join(f"w{words.randrange(900)}" + "x" * (edits.random() < changed) for _ in range(length))


def edition(*chapters, changed=0.0):
    """Each chapter opens with an Introduction and closes with an unnumbered Review."""
    return [
        heading
        for number, name in enumerate(chapters, 1)
        for heading in [
            (f"{number}", name, ""),
            (f"{number}.1", "Introduction", prose(f"{name} opens", changed)),
            (f"{number}.2", f"More on {name}", prose(name, changed)),
        ]
    ]


def test_a_first_id_is_the_one_that_exports_have_always_had(load):
    expected = uuid.uuid5(uuid.uuid5(uuid.NAMESPACE_URL, "urn:prereq-platform"), '["c", "concept", "Force"]')
    assert load(LIST).ids("concept")["Force"] == str(expected)


def test_a_listed_concept_keeps_its_id_and_verdicts_through_renames_and_a_merge(load):
    sheets = {"reviews/a.csv": VERDICTS + "Mass,Force,no\nHeft,Push,yes\n"}
    first = load(sheets | {"concepts.csv": "concept\nForce\nMass\nHeft\nPush\n"})
    second = load(sheets | {"concepts.csv": "concept,aliases\nNet force,Force\nMass,Heft\nPush\n"}, after=first)
    third = load(sheets | {"concepts.csv": "concept,aliases\nResultant,Net force\nMass\nPush\n"}, after=second)
    ids = first.ids("concept")
    assert third.ids("concept") == {"Resultant": ids["Force"], "Mass": ids["Mass"], "Push": ids["Push"]}
    assert (third.verdicts, third.problems) == ([("Mass", "Resultant", 0), ("Mass", "Push", 1)], [])
    assert third.column("redirects", "old_id", "old_name", "id") == [
        (None, "Force", ids["Force"]),
        (None, "Net force", ids["Force"]),
        (ids["Heft"], "Heft", ids["Mass"]),
    ]


def test_a_rename_with_no_alias_is_reported_unless_the_list_has_the_id(load):
    sheets = {"reviews/a.csv": VERDICTS + "Mass,Force,no\n"}
    first = load(sheets | LIST)
    second = load(sheets | {"concepts.csv": "concept\nForces at work\nMass\n"}, after=first)
    assert (second.verdicts, second.problems) == ([], [("unknown_item", 2)])
    assert '"Force" is no longer here' in second["sheet_problems"][0]["detail"]
    listed = f"concept,id\nPush,{first.ids('concept')['Force']}\nMass,\n"
    assert load(sheets | {"concepts.csv": listed}, after=second).verdicts == [("Mass", "Push", 0)]


def test_a_proposal_keeps_its_id_when_it_is_reworded_or_comes_back(load):
    first = load({}, proposals=["The Gauss's laws", "Emf", "Lens", "C++"])
    second = load({}, proposals=["Gauss law", {"concept": "Electromotive force", "aliases": ["emf"]}, "C"], after=first)
    third = load({}, proposals=["Gauss law", "Electromotive force", "Lens", "C++"], after=second)
    assert list(third.ids("concept").values()) == list(first.ids("concept").values())
    assert second.ids("concept")["C"] not in first.ids("concept").values()


def test_verdicts_labels_and_pins_follow_sections_through_a_move_and_two_editions(load):
    sheets = LIST | {
        "reviews/a.csv": VERDICTS + "old: 1.1 Introduction,old: 2.1 Introduction,no\n",
        "reviews/b.csv": "action,item,to\npin,Force,old: 2.2 More on Heat\ndrop,old: 1.2 More on Motion\n",
        "resource_labels.csv": "prerequisite,dependent\n2.1 Introduction,2.2 More on Heat\n",
    }
    first = load(sheets, {"textbooks/old.pdf": edition("Motion", "Heat")})
    second = load(sheets, {"textbooks/old.pdf": edition("Units", "Motion", "Heat", changed=0.05)}, after=first)
    third = load(sheets, {"textbooks/9/new.pdf": edition("Heat", "Units", "Motion", changed=0.15)}, after=second)
    assert second.verdicts == [("old: 2.1 Introduction", "old: 3.1 Introduction", 0)]
    assert third.verdicts == [("9: 3.1 Introduction", "9: 1.1 Introduction", 0)]
    assert third.column("given_labels", "prerequisite", "dependent") == [("9: 1.1 Introduction", "9: 1.2 More on Heat")]
    assert third.column("given_containment", "resource", "is_pinned") == [("9: 1.2 More on Heat", True)]
    assert third.ids("resource")["9: 1.1 Introduction"] == first.ids("resource")["old: 2.1 Introduction"]
    assert len(set(third.ids("resource").values())) == len(third["resources"]) == 5
    assert third.problems == []


def test_a_name_that_has_passed_on_means_the_new_section_only_in_new_rows(load):
    row = "b: 1.1 Introduction,b: 1.2 More on {},yes\n"
    first = load(LIST | {"reviews/a.csv": VERDICTS + row.format("Heat")}, {"textbooks/b.pdf": edition("Heat")})
    sheets = {"reviews/done/a.csv": VERDICTS + row.format("Heat"), "reviews/new.csv": VERDICTS + row.format("Units")}
    second = load(LIST | sheets, {"textbooks/b.pdf": edition("Units", "Heat")}, after=first)
    assert second.column("reviews", "prerequisite") == ["b: 2.1 Introduction", "b: 1.1 Introduction"]


def test_what_is_gone_is_reported_and_returns_with_its_book(load):
    pair = "b: 1.1 Introduction,b: 2.1 Introduction"
    sheets = LIST | {
        "reviews/a.csv": f"{VERDICTS}{pair},no\n",
        "resource_labels.csv": f"prerequisite,dependent\n{pair}\n",
    }
    first = load(sheets, {"textbooks/b.pdf": edition("Motion", "Heat")})
    replaced = load(sheets, {"textbooks/b.pdf": edition("Motion", "Light")}, after=first)
    assert (replaced.verdicts, replaced.problems) == ([], [("unknown_item", 2)] * 2)
    emptied = load(sheets, after=replaced)
    assert (emptied["resources"], emptied.column("concepts", "concept")) == ([], ["Force", "Mass"])
    back = load(sheets, {"textbooks/c.pdf": edition("Motion", "Heat")}, after=emptied)
    assert list(back.ids("resource").values()) == list(first.ids("resource").values())
    assert (len(back.verdicts), len(back["given_labels"]), back.problems) == (1, 1, [])


def test_equal_claims_are_not_guessed(load):
    sheets = LIST | {"reviews/a.csv": "action,item,to\npin,Force,a: 1.2 More on Heat\n"}
    first = load(sheets, {"textbooks/a.pdf": edition("Heat")})
    second = load(sheets, {f"textbooks/{name}.pdf": edition("Heat") for name in "bc"}, after=first)
    assert (second["given_containment"], second.problems) == ([], [("unknown_item", 2)])


def test_an_edition_filed_beside_the_old_one_takes_over_when_that_goes(load):
    sheets = LIST | {"reviews/a.csv": "action,item,to\npin,Force,a: 1.2 More on Heat\n"}
    old, new = {"textbooks/a.pdf": edition("Heat")}, {"textbooks/b.pdf": edition("Units", "Heat", changed=0.03)}
    both = load(sheets, old | new, after=load(sheets, old))
    assert both.column("given_containment", "resource") == ["a: 1.2 More on Heat"]
    assert load(sheets, new, after=both).column("given_containment", "resource") == ["b: 2.2 More on Heat"]


def test_a_rewritten_section_is_known_by_a_title_that_its_book_uses_once(load):
    first = load(LIST, {"textbooks/a.pdf": edition("Heat")})
    rewritten = [*edition("Units", "Heat")[:-1], ("2.2", "More on Heat", prose("anew"))]
    second = load(LIST, {"textbooks/b.pdf": rewritten}, after=first)
    assert second.ids("resource")["b: 2.2 More on Heat"] == first.ids("resource")["a: 1.2 More on Heat"]


def test_a_catalogue_row_follows_the_section_that_it_describes(load):
    sheets = LIST | {"resources.csv": "resource,subject\na: 1.2 More on Heat,Physics\n"}
    first = load(sheets, {"textbooks/a.pdf": edition("Heat")})
    second = load(sheets, {"textbooks/b.pdf": edition("Heat")}, after=first)
    assert second.column("resources", "resource", "subject")[1:] == [("b: 1.2 More on Heat", "Physics")]
    assert second.ids("resource")["b: 1.2 More on Heat"] == first.ids("resource")["a: 1.2 More on Heat"]


def test_recordings_are_known_by_their_words_and_listed_resources_by_an_alias(load):
    said = {name: [prose(name)] for name in "xy"}
    first = load(
        LIST | {"resources.csv": "resource\nv1\n"}, None, {"videos/1.mp4": said["x"], "videos/2.mp4": said["y"]}
    )
    moved = {"videos/1.mp4": said["y"], "videos/2.mp4": said["x"]}
    second = load(LIST | {"resources.csv": "resource,aliases\nWelcome,v1\n"}, None, moved, after=first)
    ids = first.ids("resource")
    assert second.ids("resource") == {"Welcome": ids["v1"], "1": ids["2"], "2": ids["1"]}


def test_a_format_1_release_passes_on_its_ids_and_verdicts(load, tmp_path):
    box, body, other = prose("box", length=40), prose("body"), prose("other")
    texts = {"b: HEAT": body, "b: WHY?": box, "b: Notes (2)": other}
    concepts = {
        "Currents": "proposed",
        "Ohm law": "proposed",
        "Flux": "labels",
        "Curents": "labels",
        "Junk": "proposed",
    }
    pairs = [
        ("concept", "Currents", "Ohm law"),
        ("concept", "Flux", "Ohm law"),
        ("concept", "Curents", "Ohm law"),
        ("resource", "b: WHY?", "b: Notes (2)"),
    ]
    section = {"kind": "section", "series": "b", "chapter": None}
    label = {"level": "concept", "prerequisite": "Flux", "dependent": "Ohm law", "origin": "given", "is_reviewed": True}
    for table, rows in {
        "concepts": [{"concept": c, "origin": o, "description": None, "aliases": []} for c, o in concepts.items()],
        "resources": [section | {"resource": name, "title": name[3:], "text": text} for name, text in texts.items()],
        "reviews": [{"level": v, "prerequisite": a, "dependent": b, "file": "reviews/a.csv"} for v, a, b in pairs],
        "labels": [label],
    }.items():
        pq.write_table(pa.Table.from_pylist(rows), tmp_path / f"{table}.parquet")
    write_format_1("c", tmp_path, tmp_path)
    sheets = {"reviews/a.csv": "level," + VERDICTS + "".join(f"{','.join(pair)},yes\n" for pair in pairs)}
    book = [("1", "Heat", f"{body} {box}"), (None, "Notes", other), (None, "Notes", prose("new"))]
    tables = load(sheets, {"textbooks/b.pdf": book}, proposals=["Current"], after=tmp_path)
    assert tables.ids("concept") == {
        name: new_id("c", "concept", old) for name, old in [("Current", "Currents"), ("Ohm law",) * 2, ("Flux",) * 2]
    }
    assert tables.ids("resource")["b: 1 Heat"] == new_id("c", "resource", "b: HEAT")
    assert tables.verdicts == [("Current", "Ohm law", 1), ("Flux", "Ohm law", 1), ("b: 1 Heat", "b: Heat / Notes", 1)]
    assert tables.problems == [("unknown_item", 4)]
