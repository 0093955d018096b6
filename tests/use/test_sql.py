import csv
import io
import re
from pathlib import Path

import pytest

from prereq.core.formulas import guard
from prereq.publish.warehouse.dictionary import data_dictionary, empty_release

DOCS = Path(__file__).parents[2] / "docs"
QUERIES = re.findall(r"```sql\n(.*?)```", (DOCS / "queries.md").read_text(encoding="utf-8"), re.DOTALL)
ODD = "select item from items where collection = 'odd' order by depth"


@pytest.mark.parametrize("number", range(10))
def test_each_documented_query_finds_rows(prereq, number):
    assert len(prereq("sql", "-", "--csv", input=QUERIES[number]).splitlines()) > 1


def test_the_dictionary_is_current_and_describes_everything():
    page = data_dictionary(empty_release())
    assert not re.findall(r".*\|  \|$", page, re.MULTILINE)
    assert page == (DOCS / "tables.md").read_text(encoding="utf-8"), (
        "python -m prereq.publish.warehouse.dictionary > docs/tables.md"
    )


def test_odd_names_stay_text(prereq, odd_names):
    assert list(csv.reader(io.StringIO(prereq("sql", ODD, "--csv")))) == [
        ["\ufeffitem"],
        *([guard(name)] for name in odd_names),
    ]
    assert prereq("sql", f"{ODD} limit 1 offset 2", "--json") == {"item": odd_names[2]}
    table = prereq("sql", ODD)
    assert all(name in table for name in odd_names)


def test_with_no_query_it_lists_tables_views_and_macros(prereq):
    listing = prereq("sql")
    assert all(name in listing for name in ("edges", "edge_changes", "learning_path(in_collection"))


def test_a_release_cannot_be_changed_and_errors_are_plain(prereq):
    assert "read-only" in prereq("sql", "delete from edges", fails=True)
    assert "nowhere" in prereq("sql", "from nowhere", "--csv", fails=True)


def test_macros_take_names_as_people_type_them(warehouse):
    def items(macro):
        return [item for (item,) in warehouse.execute(f"select item from {macro}").fetchall()]

    assert items("learning_path('Physics', 'concept', 'PUSH', ['velocities', 'mass'])") == ["Acceleration", "Force"]
    assert items("learning_path('physics', 'resource', 'newton’s laws', [])") == ["v1", "v2"]  # noqa: RUF001
    assert items("dependents_of('physics', 'concept', ['push'])") == ["Work (physics)"]
    assert set(items("prerequisites_of('physics', 'concept', ['velocity'])")) == {"Speed", "Vector"}
    between = "select dependent from edges_between('physics', 'concept', 'velocity', 'push') order by all"
    assert warehouse.execute(between).fetchall() == [("Acceleration",), ("Force",)]


def test_a_macro_takes_its_arguments_from_a_table(warehouse):
    query = """with wanted as (from concepts where concept in ('Speed', 'Velocity'))
        select concept, count(*) from wanted, learning_path('physics', 'concept', wanted.concept, [])
        group by all order by all"""
    assert warehouse.execute(query).fetchall() == [("Speed", 1), ("Velocity", 3)]


@pytest.mark.parametrize(
    ("macro", "complaint"),
    [
        ("learning_path('physics', 'concept', 'Farce', [])", "no concept called “Farce”"),
        ("learning_path('physics', 'concept', 'Speed', ['Farce'])", "no concept or resource called “Farce”"),
        ("learning_path('physiks', 'concept', 'Force', [])", "no collection “physiks”"),
        ("next_steps('physics', 'concepts', [])", "not “concepts”"),
        ("next_steps('physics', 'concept', ['Farce'])", "“Farce”"),
        ("prerequisites_of('physics', 'concept', ['v1'])", "no concept called “v1”"),
        ("edges_between('physics', 'concept', 'Speed', 'Farce')", "“Farce”"),
    ],
)
def test_a_macro_refuses_an_unknown_name(prereq, macro, complaint):
    assert complaint in prereq("sql", f"from {macro}", fails=True)
