"""Seeded properties of what stands on the sheet reader: values, names, file names, lists, labels and reviews."""

import csv
import datetime
import io

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from prereq.core.errors import RejectedError
from prereq.ingest.collection import layout
from prereq.sheets import values
from prereq.text.names import NameIndex

seeded = settings(derandomize=True, max_examples=100, deadline=None, suppress_health_check=list(HealthCheck))


def pieces(*words):
    return st.lists(st.sampled_from(words), max_size=7).map("".join)


@seeded
@given(
    st.dates(datetime.date(1990, 1, 1), datetime.date(2060, 1, 1)),
    st.sampled_from(["%Y-%m-%d", "%Y%m%d", "%Y/%m/%d", "%d.%m.%Y", "%d %b %Y", "%B %d, %Y", "%Y-%m-%dT23:00-08:00"]),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d-%m-%y", "%m/%d/%y", "%d.%m.%y", "%y-%m-%d", "%y%m%d", "%b %Y"]),
)
def test_a_date_is_never_misread(day, clear, doubtful):
    assert values.date(day.strftime(clear)) == day
    try:
        assert values.date(day.strftime(doubtful)) == day
    except ValueError as error:
        assert "YYYY-MM-DD" in str(error)


@seeded
@given(
    st.text(max_size=9) | pieces("1", "0", "2027", "99", "٣", "²", ".", ",", "-", "/", ":", " ", "e", "Feb", "h", "pm")
)
def test_any_cell_gives_a_value_or_is_quoted_back(cell):
    for read, kind in [(values.label, int), (values.position, float), (values.date, datetime.date)]:
        try:
            assert isinstance(read(cell), kind | None)
        except ValueError as error:
            assert f'"{cell}"' in str(error)


@seeded
@given(st.lists(st.text("aAeé _'\u2019ß", min_size=1, max_size=4), min_size=1, max_size=6))
def test_a_listed_name_finds_itself_however_alike_the_others_are(names):
    index = NameIndex(names)
    for name in names:
        assert index.find(name) == name
        assert name in index.matches(f" {name.upper()}     ")


@seeded
@given(st.lists(st.integers(0, 10**6), unique=True), pieces("a", "B", "²", " ", "/", "."))
def test_files_sort_by_their_numbers(numbers, stem):
    paths = [f"{stem}{number}.pdf" for number in numbers]
    assert sorted(paths, key=layout.natural_order) == [f"{stem}{number}.pdf" for number in sorted(numbers)]


NAMES = st.sampled_from(["a", "A", "b", "c", "NaN", "", "é\n,", "'=1"])
ANSWERS = st.sampled_from(["1", "no", "Yes", "", "?"])


def sheet(header, rows):
    csv.writer(out := io.StringIO()).writerows([header.split(), *rows])
    return out.getvalue()


@settings(seeded, max_examples=40)
@given(
    st.lists(st.tuples(NAMES, NAMES), max_size=5),
    st.lists(st.tuples(NAMES, NAMES, ANSWERS), max_size=6),
    st.sampled_from(
        [
            ("concepts.csv", "concept aliases", "concept_labels.csv", "prerequisite dependent label"),
            ("resources.csv", "resource title", "resource_labels.csv", "prerequisite dependent label"),
            ("resources.csv", "resource title", "resource_concepts.csv", "resource concept label"),
            ("concepts.csv", "concept aliases", "reviews/ann.csv", "prerequisite dependent verdict"),
        ]
    ),
)
def test_every_answered_row_is_loaded_or_reported_and_names_only_known_items(load, items, rows, files):
    listing, columns, file, header = files
    try:
        tables = load({listing: sheet(columns, items), file: sheet(header, rows)})
    except RejectedError as error:
        assert "every label is blank" in str(error)
        return
    loaded = tables["given_labels"] + tables["given_containment"] + tables["reviews"]
    reported = {row["row_number"] for row in tables["sheet_problems"] if row["file"] == file}
    answers = {number: values.label(row[2]) for number, row in enumerate(rows, 2) if row[2] not in ("", "?")}
    assert {row["row_number"]: row["label"] for row in loaded} == {n: answers[n] for n in answers.keys() - reported}
    known = [row[level] for level in ("concept", "resource") for row in tables[f"{level}s"]]
    ends = ("prerequisite", "dependent", "resource", "concept")
    assert {row[end] for row in loaded for end in ends if end in row} <= set(known)
