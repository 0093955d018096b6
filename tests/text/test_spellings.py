"""Books, sheets, SQL and the explorer's script must agree on what is one name."""

import re

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prereq.schema.database import create_name_macros
from prereq.text.mentions import Finder
from prereq.text.names import NameIndex, match_key
from prereq.text.plurals import PLURALS

SAME = [
    *[("Lens", "lenses"), ("Noble gas", "noble gases"), ("Matrix", "MATRICES"), ("Nucleus", "nuclei")],
    *[("Hypothesis", "hypotheses"), ("Virus", "viruses"), ("Cache", "caches"), ("Formula", "formulae")],
    *[("Gauss's law", "gauss\u2019 laws"), ("Ampère-Maxwell law", "ampere maxwell law"), ("API", "APIs")],
]
WORDS = sorted({word for rule in PLURALS for word in re.findall("[a-z]+", " ".join(rule))})


@pytest.fixture(scope="module")
def in_sql():
    with duckdb.connect() as connection:
        create_name_macros(connection)
        query = "select uninflect_name(fold_name(name)) from unnest(?::varchar[]) as names (name)"
        yield lambda names: [key for (key,) in connection.execute(query, [names]).fetchall()]


@pytest.mark.parametrize(("name", "typed"), SAME)
def test_a_spelling_matches_in_books_lists_and_sql(in_sql, name, typed):
    assert Finder([[name]]).count([f"Here are {typed}."]).sum() == 1
    assert NameIndex(["Other", name], match_key).find(typed) == name
    assert in_sql([name, typed]) == [match_key(name)] * 2


@pytest.mark.parametrize("names", [("Economics", "Economic"), ("C#", "C++"), ("Basis", "Base"), ("x²", "x2")])
def test_different_names_stay_apart(names):
    assert len(set(map(match_key, names))) == 2


@settings(derandomize=True, max_examples=15, deadline=None)
@given(
    st.lists(st.lists(st.sampled_from([*WORDS, *" -'\u2019_éÖß2+ε", "s", "es"]), max_size=5).map("".join), min_size=50)
)
def test_sql_and_python_give_the_same_keys(in_sql, names):
    assert in_sql(names) == list(map(match_key, names))


def test_a_name_beats_an_alias_and_case_parts_two_aliases():
    index = NameIndex(["Cobalt", "Carbon monoxide", "Lens", "Optics"], match_key)
    for alias, name in {"Co": "Cobalt", "CO": "Carbon monoxide", "lens": "Optics", "Lenses": "Optics"}.items():
        index.add_alias(alias, name)
    found = [index.find(typed) for typed in ("Co", "CO", "co", "lens", "lenses")]
    assert found == ["Cobalt", "Carbon monoxide", None, "Lens", "Optics"]
