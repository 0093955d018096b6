import subprocess
import sys

import duckdb
import pytest

import prereq
from made_school import KIRCHHOFF, OHM, concept_id, make_school
from prereq.core.errors import UserError
from prereq.serve.live import connect


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    return make_school(tmp_path_factory.mktemp("school"))


@pytest.fixture(scope="module")
def guide(school):
    return prereq.open(str(school.root))


def test_a_step_has_its_id_and_is_as_sure_as_its_surest_chain(guide):
    steps = guide.path(OHM)
    assert [step.id for step in steps] == [concept_id(step.item) for step in steps]
    assert {step.item: step.certainty for step in steps} == {
        "Charge": "confirmed",
        "Rabbits": "doubtful",
        "Reflection": "doubtful",
        "Current": "confirmed",
        "Mirror": "doubtful",
        "Voltage": "likely",
        OHM: "confirmed",
    }


def test_a_confirmed_pair_makes_a_step_sure_without_being_an_edge(guide):
    sure = {step.item: step.certainty for step in guide.path(KIRCHHOFF)}
    assert (sure["Voltage"], sure[OHM]) == ("confirmed", "likely")
    assert [each.item for each in guide.item(KIRCHHOFF).prerequisites] == [OHM]


def test_a_grade_chooses_lessons_and_shows_the_earlier_ones_on_the_target(guide):
    def stages(grade):
        return {step.item: step.stage for step in guide.path(OHM, grade=grade) if step.resource}

    assert stages(None) == {"Charge": 9, "Current": 12, "Mirror": 12, "Voltage": None, OHM: 9}
    assert stages(10) == {"Charge": 9, "Current": 9, "Voltage": None, OHM: 9}
    target = guide.path(OHM, grade=12)[-1]
    assert (target.stage, [(each.printed_page, each.page) for each in target.earlier_lessons]) == (12, [("174", 4)])
    section = guide.path("3.4 Ohm's law", grade=12)[-1]
    assert [each.resource_title for each in section.earlier_lessons] == ["Charge and current", "A first law"]


def test_the_command_says_the_same_in_words(prereq, school):
    text = prereq("path", OHM, "--grade", 12, at=school)
    assert (text.count("draft"), "doubtful" in text) == (1, False)
    assert "A first law | textbooks/grade-09/circuits.pdf, page 174 (page 4 of the file)" in text.split("Earlier")[1]
    assert "Mirror\n     Taught only after grade 9." in prereq("path", OHM, "--grade", 9, at=school)


def test_evidence_from_a_curriculum_or_a_language_model_says_so(guide):
    evidence = {each.kind: each.reason for each in guide.why("Voltage", OHM).chain[0].evidence}
    assert "model-written reference curriculum" in evidence["curriculum"]
    assert "language model" in evidence["language_model"].lower()


@pytest.mark.parametrize(
    ("typed", "first"),
    [("ohm's", OHM), ("resistors", "Resistor"), ("kirchoff", KIRCHHOFF), ("energie", "Énergie"), ("v = ir", OHM)],
)
def test_search_forgives(guide, typed, first):
    assert guide.search(typed)[0].item == first


def test_search_finds_nothing_for_nothing(guide):
    assert guide.search(" ") == guide.search("photosynthesis") == []


@pytest.mark.parametrize(
    "typed",
    [
        *("Ohm's law", "OHMS LAWS", "v = ir", "ohm\u2019s_law", concept_id(OHM), "E\u0301NERGIE", "'=1+1", "amperage"),
        *(concept_id("Amperage"), "\uff23urrents", "volt\u00adage", "kirchhoff-rule"),
    ],
)
def test_sql_finds_the_same_item_as_python(guide, school, typed):
    with connect(school) as connection:
        query = "select item from learning_path('school', 'concept', ?, ['CHARGE', 'batteries']) order by step"
        rows = connection.execute(query, [typed]).fetchall()
    assert [item for (item,) in rows] == [step.item for step in guide.path(typed, known=["CHARGE", "batteries"])]


def test_an_unknown_name_is_an_error_in_sql_and_in_python(guide, school):
    with pytest.raises(UserError, match="Did you mean “Voltage”"):
        guide.path(OHM, known="voltge")
    with connect(school) as connection, pytest.raises(duckdb.Error, match="voltge"):
        connection.execute("from learning_path('school', 'concept', 'Current', ['voltge'])").fetchall()


def test_opening_a_home_imports_nothing_heavy(school):
    script = """if True:
        import sys, prereq
        assert prereq.open(sys.argv[1]).path("ohms law", known=["charge"], collection="school")[-1].id
        assert not {"torch", "airflow", "numpy", "fastapi"} & set(sys.modules)
    """
    subprocess.run([sys.executable, "-c", script, school.root], check=True)
