import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from prereq.core.errors import RejectedError
from prereq.core.ids import new_id
from prereq.corrections import edits
from prereq.corrections.statements import Statement

PROPOSED = ["Current", "Voltage", "Potential difference", "Ohm's law", "Figure"]
VERDICTS = "prerequisite,dependent,verdict,reviewer,date\n"


def sheet(*rows):
    return "action,item,to,description\n" + "\n".join(rows) + "\n"


def test_every_correction_is_laid_over_proposals_while_new_books_add_concepts(load):
    book = {"textbooks/b.pdf": [("1", "Wires", "Current and voltage."), ("2", "Thanks", "To the printer.")]}
    sheets = {
        "reviews/a.csv": sheet(
            "confirm,Voltage,Ohm's law",
            "Drop,figure",
            "rename,Current,Electric current",
            "merge,Voltage,Potential difference",
            "add,Charge,,What flows.",
            "add,Charge,Electric current",
            "deny,Ohm's law,Current",
            "pin,Voltage,b: 1 Wires",
            "drop,b: 2 Thanks",
            ",Current",
        )
    }
    first = load({}, book, proposals=[*PROPOSED, "Printer"])
    second = load(sheets, book, proposals=[*PROPOSED, "Printer", "Lens"], after=first)
    assert second.column("concepts", "concept", "origin", "aliases", "description") == [
        ("Electric current", "proposed", ["Current"], None),
        ("Potential difference", "proposed", ["Voltage"], None),
        ("Ohm's law", "proposed", [], None),
        ("Lens", "proposed", [], None),
        ("Charge", "added", [], "What flows."),
    ]
    assert second.ids("concept")["Electric current"] == first.ids("concept")["Current"]
    assert second.verdicts == [
        ("Potential difference", "Ohm's law", 1),
        ("Charge", "Electric current", 1),
        ("Ohm's law", "Electric current", 0),
    ]
    assert second.column("given_containment", "concept", "resource") == [("Potential difference", "b: 1 Wires")]
    assert second.column("sections", "resource") == ["b: 1 Wires", None]
    assert (len(second["corrections"]), second.problems) == (9, [])
    undone = load({}, book, proposals=[*PROPOSED, "Printer"], after=second)
    assert (undone["concepts"], undone["resources"]) == (first["concepts"], first["resources"])


def test_a_concept_that_a_teacher_used_outlives_its_proposal(load):
    sheets = {"reviews/a.csv": sheet("keep,Current", "confirm,Voltage,Ohm's law", "drop,Figure")}
    first = load(sheets, proposals=PROPOSED)
    third = load(sheets, proposals=["Lens"], after=load(sheets, proposals=["Lens"], after=first))
    kept = {name: first.ids("concept")[name] for name in ("Current", "Voltage", "Ohm's law")}
    assert third.ids("concept") == kept | {"Lens": new_id("c", "concept", "Lens")}
    assert (third.verdicts, third.problems) == ([("Voltage", "Ohm's law", 1)], [])
    assert "Figure" not in load(sheets, proposals=["Figures"], after=third).ids("concept")


def test_a_near_miss_becomes_a_concept_when_a_teacher_names_it(load):
    near = [{"concept": name, "description": "From the book.", "is_proposed": False} for name in ("Flux", "Thing")]
    verdict = "prerequisite,dependent,verdict,also needs\nVoltage,Current,,flux; Figures\n"
    tables = load({"reviews/a.csv": verdict}, proposals=PROPOSED + near)
    assert tables.column("concepts", "concept", "description")[len(PROPOSED) :] == [("Flux", "From the book.")]
    assert tables.verdicts == [("Flux", "Current", 1), ("Figure", "Current", 1)]


def test_a_name_that_a_correction_gave_keeps_its_id_when_the_books_propose_it(load):
    sheets = {"reviews/a.csv": sheet("rename,Current,Electric current", "add,Charge")}
    nights = [load(sheets, proposals=["Current"])]
    for proposals in (["Electric current", "Current", "Charge"], ["Electric current"], []):
        nights.append(load(sheets, proposals=proposals, after=nights[-1]))
    assert [night.ids("concept") for night in nights] == [nights[0].ids("concept")] * 4


def test_an_old_name_can_be_given_to_a_new_concept(load):
    sheets = {"reviews/1.csv": sheet("confirm,Current,Voltage", "rename,Current,Electric current")}
    first = load(sheets, proposals=PROPOSED)
    second = load(
        sheets | {"reviews/2.csv": sheet("add,Current", "deny,Current,Voltage")}, proposals=PROPOSED, after=first
    )
    assert second.verdicts == [("Electric current", "Voltage", 1), ("Current", "Voltage", 0)]
    assert len(set(second.ids("concept").values())) == len(PROPOSED) + 1


def test_a_duplicate_does_not_speak_for_the_concept_that_absorbed_it(load):
    rows = ["confirm,Voltage,Current", "deny,Potential difference,Current", "deny,Voltage,Potential difference"]
    rows += ["rename,Potential difference,voltage", "drop,Potential difference"]
    tables = load({"reviews/a.csv": sheet(*rows)}, proposals=PROPOSED, after=load({}, proposals=PROPOSED))
    assert tables.verdicts == [("Voltage", "Current", 1)]
    assert tables.problems == [("not_followed", 3), ("not_followed", 6)]


def test_corrections_apply_to_a_list_and_its_labels(load):
    sheets = {
        "concepts.csv": "concept\nA\nB\nC\n",
        "concept_labels.csv": "prerequisite,dependent\nA,B\nB,C\nD,Bee\n",
        "resource_concepts.csv": "resource,concept\nv,A\nv,B\n",
        "reviews/a.csv": sheet("drop,C", "rename,B,Bee", "add,D", "pin,A,v", "unpin,A,v"),
    }
    tables = load(sheets)
    assert tables.column("given_labels", "prerequisite", "dependent") == [("A", "Bee"), ("D", "Bee")]
    assert tables.column("given_containment", "concept", "label", "is_pinned") == [("Bee", 1, False), ("A", 0, False)]
    assert tables.problems == [("dropped_item", 3)]


def test_corrections_still_hold_once_the_concepts_are_saved_as_a_list(load):
    rows = ["deny,Voltage,Current", "merge,Voltage,Potential difference", "rename,Current,Flow", "add,Charge"]
    sheets = {"reviews/a.csv": sheet(*rows, "drop,Figure")}
    first = load(sheets, proposals=PROPOSED)
    second = load(sheets | {"concepts.csv": "\n".join(["concept", *first.ids("concept")])}, after=first)
    assert (second.ids("concept"), second.problems) == (first.ids("concept"), [])
    assert second.verdicts == [("Potential difference", "Flow", 0)]


def saved(folder, *row, **more):
    edits.save(folder, id_ := edits.new_id(), [Statement(*row, "", 0, **more)])
    return {edits.file_of(id_): (folder / edits.file_of(id_)).read_bytes()}


def test_what_the_editor_saves_is_read_back_by_a_run(load, tmp_path):
    id_ = new_id("c", "concept", "Current")
    renaming = saved(tmp_path, "rename", "Current", "=I", first_id=id_)
    verdict = saved(tmp_path, "confirm", "=I", "Voltage", first_id=id_)
    assert b",'=I," in next(iter(renaming.values()))
    assert load(renaming | verdict, proposals=PROPOSED).verdicts == [("=I", "Voltage", 1)]
    assert load(verdict, proposals=PROPOSED).verdicts == [("Current", "Voltage", 1)]  # the rename is undone


def test_a_concept_that_the_editor_added_keeps_the_id_that_it_showed(load, tmp_path):
    id_ = new_id("c", "concept", "magnetic flux")
    sheets = saved(tmp_path, "add", "magnetic flux", "", level="concept", first_id=id_)
    near = {"concept": "Magnetic flux", "description": "From the book.", "is_proposed": False}
    first = load(sheets, proposals=[near])
    assert first.column("concepts", "id", "description") == [(id_, "From the book.")]
    assert load(sheets, proposals=["Magnetic flux"], after=first).column("concepts", "id") == [id_]


def test_a_name_typed_over_a_copied_row_outranks_its_id(load):
    rows = f"action,item,item_id\ndrop,Figure,{new_id('c', 'concept', 'Current')}\n"
    assert list(load({"reviews/a.csv": rows}, proposals=PROPOSED).ids("concept")) == PROPOSED[:-1]


def test_a_misspelt_name_in_a_review_is_reported_and_makes_no_item(load):
    sheets = {
        "concept_labels.csv": "prerequisite,dependent\nDensity,Pressure\n",
        "reviews/a.csv": VERDICTS + "Densty,Pressure,no,,\n",
        "reviews/b.csv": sheet("rename,Density", "merge,Density,Presure", "pin,Density,b: 1"),
    }
    tables = load(sheets)
    assert (list(tables.ids("concept")), tables["resources"]) == (["Density", "Pressure"], [])
    assert tables.problems == [("unknown_item", 2), ("blank_name", 2), ("unknown_item", 3), ("unknown_item", 4)]
    assert 'The nearest is "Density"' in tables["sheet_problems"][0]["detail"]


@pytest.mark.parametrize(("row", "cause"), [("dorp,Figure", "not an action"), ("drop,Current,Voltage", "write deny")])
def test_a_correction_that_could_be_misread_rejects_the_collection(load, row, cause):
    with pytest.raises(RejectedError, match=f"reviews/a.csv: row 2: .*{cause}"):
        load({"reviews/a.csv": sheet(row)}, proposals=PROPOSED)


@pytest.mark.parametrize("row", ["keep,Fermentation", "confirm,Glucose,Fermentation", "approve,Fermentation,Glucose"])
@pytest.mark.parametrize("before", [[], ["Respiration"]], ids=["a new concept", "an old one"])
@pytest.mark.parametrize("is_published", [True, False])
def test_no_proposal_merges_away_what_a_teacher_has_judged(load, row, before, is_published):
    sheets, names = {"reviews/a.csv": sheet(row)}, ["Glucose", "Fermentation", *before]
    first = load(sheets if is_published else {}, proposals=names)
    merged = ["Glucose", {"concept": "Respiration", "aliases": ["fermentation", "Breathing"]}]
    later = load(sheets, proposals=merged, after=first)
    assert later.ids("concept")["Fermentation"] == first.ids("concept")["Fermentation"]
    assert dict(later.column("concepts", "concept", "aliases"))["Respiration"] == ["Breathing"]
    assert set(later.column("settled_labels", "dependent")) <= {"Fermentation"}
    assert "Fermentation" not in load({}, proposals=merged, after=first).ids("concept")


def test_a_new_book_does_not_turn_an_approved_prerequisite_into_its_alias(load):
    sheets = {"reviews/a.csv": sheet("approve,Derivative,Tangent line")}
    first = load(sheets, proposals=["Derivative", {"concept": "Tangent line", "aliases": ["tangent"]}])
    reworded = ["Derivative", {"concept": "Tangent", "aliases": ["Tangent line", "tan"]}]
    later = load(sheets, proposals=reworded, after=first)
    assert later.column("approvals", "concept", "needs") == [("Derivative", ["Tangent line"])]
    assert later.ids("concept")["Tangent line"] == first.ids("concept")["Tangent line"]


def test_a_second_drop_of_a_name_spares_the_section_with_that_title(load):
    book, sheets = {"textbooks/b.pdf": [("1", "Figure", "A drawing.")]}, {"reviews/1.csv": sheet("drop,Figure")}
    first = load(sheets, book, proposals=PROPOSED)
    later = load(sheets | {"reviews/2.csv": sheet("drop,Figure")}, book, proposals=["Current"], after=first)
    assert (list(later.ids("concept")), list(later.ids("resource"))) == (["Current"], ["b: 1 Figure"])


def test_an_approval_is_read_as_people_type_it_and_refused_with_a_misspelt_name(load):
    rows = [
        "Approve,ohms law, current ;Voltage;",
        "approve,Current,",
        "approve,Voltage,Curent",
        "approve,Figure,Figure",
    ]
    tables = load({"reviews/a.csv": sheet(*rows)}, proposals=PROPOSED)
    assert tables.column("approvals", "concept", "needs") == [("Ohm's law", ["Current", "Voltage"]), ("Current", [])]
    assert tables.problems == [("unknown_item", 4), ("not_followed", 4), ("not_followed", 5)]


def test_an_approved_list_follows_renames_merges_and_drops_and_outlives_the_proposals(load):
    sheets = {"reviews/1.csv": sheet("approve,Ohm's law,Current;Voltage;Figure")}
    first = load(sheets, proposals=PROPOSED)
    sheets["reviews/2.csv"] = sheet("rename,Current,Flow", "merge,Voltage,Potential difference", "drop,Figure")
    later = load(sheets, proposals=["Lens"], after=first)
    assert later.column("approvals", "concept", "needs") == [("Ohm's law", ["Flow", "Potential difference"])]
    assert later.problems == [("dropped_item", 2)]


def latest(tables):
    return max(tables["reviews"], key=lambda row: row["sequence"])["label"]


def test_an_undated_verdict_follows_what_came_before_it(load):
    yes, no = VERDICTS + "Current,Voltage,yes,Ann,2027-03-01\n", VERDICTS + "Current,Voltage,no, ann,\n"
    together = load({"reviews/9.csv": yes, "reviews/10.csv": no}, proposals=PROPOSED)
    assert (latest(together), together.column("reviews", "reviewer")) == (0, ["Ann", "Ann"])
    first = load({"reviews/week 1.csv": yes}, proposals=PROPOSED)
    second = load({"reviews/week 1.csv": yes, "reviews/fix.csv": no}, proposals=PROPOSED, after=first)
    moved = load({"reviews/z/week 1.csv": yes, "reviews/fix.csv": no}, proposals=PROPOSED, after=second)
    again = load(
        {"reviews/z/week 1.csv": yes + "Current,Voltage,yes,Ann,\n", "reviews/fix.csv": no},
        proposals=PROPOSED,
        after=moved,
    )
    assert [latest(night) for night in (second, moved, again)] == [0, 0, 1]


def test_dates_outrank_file_names(load):
    sheets = {
        f"reviews/{file}.csv": f"{VERDICTS}Current,Voltage,{said},Ann,2027-03-0{day}\n"
        for file, said, day in ["an2", "by1"]
    }
    assert latest(load(sheets, proposals=PROPOSED)) == 0


def test_a_sheet_of_several_collections_gives_only_its_own_rows(load):
    saved = "collection,concept\nc,Force\nchemistry,Mole\n,Mass\n"
    tables = load({"concepts.csv": saved})
    assert (list(tables.ids("concept")), tables.problems) == (["Force", "Mass"], [("other_collection", None)])
    assert load({"concepts.csv": saved.replace("c,F", "physics,F")}).problems == [("other_collection", None)]
    assert load({"concepts.csv": "collection,concept\nphysics,Force\n"}).problems == []


NAMES = st.sampled_from(["Lens", "Lenses", "Ray", "Beam", "Focus"])
ROW = st.tuples(st.sampled_from(["rename", "merge", "confirm", "deny", "approve"]), NAMES, NAMES) | st.tuples(
    st.sampled_from(["drop", "keep", "add", "assume"]), NAMES
)
NIGHT = st.tuples(st.lists(NAMES, unique=True), st.lists(ROW.map(",".join), max_size=4))


@settings(derandomize=True, max_examples=25, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(NIGHT, min_size=2, max_size=3))
def test_any_history_settles_with_distinct_names_and_no_dangling_link(load, nights):
    sheets, tables = {}, None
    for number, (proposals, rows) in enumerate(nights):
        sheets[f"reviews/{number}.csv"] = sheet(*rows)
        tables = load(sheets, proposals=proposals, after=tables)
        ids = tables.ids("concept")
        assert len(set(ids.values())) == len(tables["concepts"])
        assert {name for verdict in tables.verdicts for name in verdict[:2]} <= ids.keys()
        assert set(tables.column("redirects", "id")) <= set(ids.values())
