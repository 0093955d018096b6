import datetime

import pytest

from prereq.core import lake
from prereq.core.errors import RejectedError
from prereq.ingest.collection.ingest import terms, texts

LISTS = {"concepts.csv": "concept\nForce\nMass\nWeight\n", "resources.csv": "resource\nv1\nv2\n"}
HEADER = "prerequisite,dependent,label\n"


def pairs(rows):
    return [(row["prerequisite"], row["dependent"], row["label"]) for row in rows]


def problems(tables):
    return [(row["kind"], row["row_number"]) for row in tables["sheet_problems"]]


def test_an_empty_collection_has_every_table(load):
    assert load({}) == load({"concept_labels.csv": HEADER}) == {table: [] for table in lake.INGESTED}


def test_labels_take_the_spelling_of_the_list_and_dirty_ones_pass_through(load):
    rows = "force,MASS,Yes\nMass,Force,1.0\nMass,Force,no\nMass,Mass,TRUE\nMass,Mass,1\n"
    assert pairs(load(LISTS | {"concept_labels.csv": HEADER + rows})["given_labels"]) == [
        ("Force", "Mass", 1),
        ("Mass", "Force", 1),
        ("Mass", "Force", 0),
        ("Mass", "Mass", 1),
        ("Mass", "Mass", 1),
    ]


def test_with_no_list_the_labels_make_it(load):
    tables = load(
        {
            "concept_labels.csv": "prerequisite,dependent\nSet theory,null\nset_theory,1984\n",
            "resource_concepts.csv": "resource,concept\nv1,NaN\n",
        }
    )
    assert [(row["concept"], row["origin"]) for row in tables["concepts"]] == [
        (name, "labels") for name in ("Set theory", "null", "1984", "NaN")
    ]
    assert pairs(tables["given_labels"]) == [("Set theory", "null", 1), ("Set theory", "1984", 1)]
    assert [row["resource"] for row in tables["resources"] + tables["given_containment"]] == ["v1", "v1"]


def test_rows_that_cannot_be_used_are_reported_and_the_rest_load(load):
    rows = "Forse,Co,1\nco,Force,1\nCO,Force,\n,Force,1\ncobalt,push,0\n"
    tables = load({"concepts.csv": "concept,aliases\nForce,push\nCO\nCo,Cobalt\n", "concept_labels.csv": HEADER + rows})
    assert pairs(tables["given_labels"]) == [("Co", "Force", 0)]
    assert problems(tables) == [("unknown_item", 2), ("ambiguous_item", 3), ("blank_label", 4), ("blank_name", 5)]
    assert 'The nearest is "Force"' in tables["sheet_problems"][0]["detail"]


def test_repeated_rows_of_a_list_are_merged(load):
    tables = load({"concepts.csv": "concept,description,aliases\nA,,x | y;z\nA,first,\nA,second,\nTotal,3,\n"})
    assert [(row["description"], row["aliases"]) for row in tables["concepts"]] == [("first", ["x", "y", "z"])]
    assert sorted(problems(tables)) == [("duplicate_item", 4), ("total_row", 5)]


def test_a_copy_beside_a_sheet_is_reported_and_not_read(load):
    tables = load(LISTS | {"concepts (old).csv": "concept\nEther\n"})
    assert (len(tables["concepts"]), problems(tables)) == (3, [("unread_file", None)])


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("concept_label.csv", HEADER, "Save it as concept_labels.csv"),
        ("concept_labels.csv.txt", HEADER, "Save it as concept_labels.csv"),
        ("concepts.tsv", "concept\n", "it and concepts.csv"),
        ("concept_labels.csv", HEADER + "Force,Mass,2\n", 'row 2: "2" is neither yes nor no'),
        ("concept_labels.csv", HEADER + "Force,Mass,\n", "every label is blank"),
        ("concept_labels.csv", "prerequisite,dependent,result\nForce,Mass,0\n", '"result" holds yes and no'),
        ("resources.csv", "resource,position\nv1,first\n", "row 2: the position"),
        ("resources.csv", 'resource,position\nv1,"1,200"\n', "decimals or thousands"),
        ("reviews/a.csv", "prerequisite,dependent,verdict,date\nv1,v2,y,01/02/2027\n", "row 2: .* more than one way"),
        ("reviews/a.csv", "prerequisite,dependent,verdict,date\nv1,v2,y,March 2027\n", "row 2: .* more than one way"),
        ("reviews/a.csv", "level,prerequisite,dependent,verdict\nhard,v1,v2,y\n", "row 2: the level"),
    ],
)
def test_a_sheet_that_could_be_misread_rejects_the_collection(load, file, content, cause):
    with pytest.raises(RejectedError, match=f"^{file}: .*{cause}"):
        load(LISTS | {file: content})


def test_reviews_keep_who_and_when_and_infer_the_level(load):
    review = (
        "prerequisite,dependent,score,verdict,reviewer,date,note\n"
        "mass,weight,0.9,Yes,Zoë,2027-02-01,clear\nv1,v2,0.5,n,,,\nv2,v1,0.5,unsure,,,\nForce,Mass,0.5,,,soon,\n"
    )
    first, second = load(LISTS | {"reviews/spring/a.csv": review})["reviews"]
    assert pairs([first, second]) == [("Mass", "Weight", 1), ("v1", "v2", 0)]
    keys = ("level", "reviewer", "reviewed_on", "note", "file", "row_number")
    assert [first[key] for key in keys] == [
        "concept",
        "Zoë",
        datetime.date(2027, 2, 1),
        "clear",
        "reviews/spring/a.csv",
        2,
    ]
    assert [second[key] for key in keys[:4]] == ["resource", None, None, None]


def test_a_review_of_names_at_both_levels_needs_its_level(load):
    with pytest.raises(RejectedError, match='Say which in a "level" column'):
        load(
            LISTS | {"concepts.csv": "concept\nv1\nv2\n", "reviews/a.csv": "prerequisite,dependent,verdict\nv1,v2,y\n"}
        )


@pytest.mark.parametrize("typed", ["2027-02-13 09:30:00", "13/02/2027", "2/13/27", "13.2.2027", "13 Feb 2027"])
def test_a_date_with_one_reading_is_accepted(load, typed):
    tables = load(LISTS | {"reviews/a.csv": f"prerequisite,dependent,verdict,date\nv1,v2,yes,{typed}\n"})
    assert tables["reviews"][0]["reviewed_on"] == datetime.date(2027, 2, 13)


def test_terms_and_texts_for_speech(tmp_path):
    (tmp_path / "concepts.csv").write_text("concept,description,aliases\nEigen_value,A scale.,root\nBasis,,\n")
    (tmp_path / "resources.csv").write_text("resource,text\nv1,We begin.\n")
    assert (terms(tmp_path), texts(tmp_path)) == (["Eigen value", "root", "Basis"], ["A scale.", "We begin."])
    (tmp_path / "concepts.csv").write_text("no header\n")
    assert terms(tmp_path) == texts(tmp_path) == []
