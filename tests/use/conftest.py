import json
import shutil
from datetime import date
from itertools import pairwise

import pytest
from click.testing import CliRunner

from api_client import start
from made_release import make_release, random_tables
from made_school import make_school
from prereq.cli import main
from prereq.core.home import Home
from prereq.serve.live import connect

ODD_NAMES = [
    "<script>document.title='hit'</script>",
    "=1+1",
    "O'Brien\"; --",
    "</script><!-- <img src=x onerror=alert(1)> &amp;",
    "{{ 7 * 7 }} {prerequisite} %s $1",
    "NULL",
    "1984",
    "a_x0041_b, c\\d",
    "बल 力",
]


def rows(collection, columns, *lines):
    return [{"collection": collection, **dict(zip(columns.split(), line, strict=False))} for line in lines]


def physics():
    def table(*arguments):
        return rows("physics", *arguments)

    edges = table(
        "level prerequisite dependent score origin",
        ("concept", "Speed", "Velocity", 1.0, "given"),
        ("concept", "Vector", "Velocity", 1.0, "given"),
        ("concept", "Velocity", "Acceleration", 1.0, "given"),
        ("concept", "Acceleration", "Force", 1.0, "given"),
        ("concept", "Mass", "Force", 1.0, "given"),
        ("concept", "Force", "Work (physics)", 0.83, "predicted"),
        ("resource", "v1", "v2", 0.7, "predicted"),
        ("resource", "v2", "s1", 0.6, "predicted"),
    )
    given = [edge for edge in edges if edge["origin"] == "given"]
    pair = ("level", "prerequisite", "dependent")
    return {
        "concepts": table(
            "concept description aliases",
            *[(name,) for name in ("Speed", "Vector", "Velocity", "Mass", "Heat")],
            ("Acceleration", "A rate. It tells how fast velocities change."),
            ("Force", "A push or a pull.", ["push"]),
            ("Work (physics)",),
        ),
        "resources": table(
            "resource title kind file series position minutes page last_page text",
            ("v1", "Moving things", "video", "videos/v1.mp4", "videos", 2.0, 10.0),
            ("v2", "Newton's laws", "video", "videos/v2.mp4", "videos", 1.0, 20.0),
            (
                "s1",
                "Work",
                "section",
                "textbooks/b.pdf",
                "b",
                1.0,
                None,
                12,
                14,
                "A force does work. " + "so " * 295 + "on",
            ),
        ),
        "transcripts": table(
            "resource start text",
            ("v1", 5.0, "Speed comes first."),
            ("v1", 200.0, "Velocity has a direction."),
            ("v2", 65.0, "Acceleration is a change in velocity."),
            ("v2", 400.0, "A force acts on a mass."),
        ),
        "coverings": table(
            "resource concept mentions teaches start",
            ("v1", "Speed", 1, 0.8, 5.0),
            ("v1", "Velocity", 1, 0.9, 200.0),
            ("v2", "Velocity", 1, 0.2),
            ("v2", "Acceleration", 1, 0.7, 65.0),
            ("v2", "Force", 1, 0.9, 400.0),
            ("v2", "Mass", 1, 0.1),
            ("s1", "Force", 1, 0.6),
            ("s1", "Work (physics)", 2, 0.9),
        ),
        "edges": edges,
        "previous_edges": [*edges[1:], edges[0] | {"dependent": "Heat"}],
        "given_labels": [
            {key: edge[key] for key in ("collection", *pair)}
            | {"label": 1, "file": "concept_labels.csv", "row_number": number}
            for number, edge in enumerate(given, 2)
        ],
        "labels": table(
            "level prerequisite dependent label origin is_reviewed", ("concept", "Heat", "Speed", 0, "given", False)
        ),
        "reviews": table(
            "level prerequisite dependent label reviewer reviewed_on note file row_number",
            ("concept", "Mass", "Force", 1, "Ann", date(2026, 3, 2), "F = ma", "reviews/a.xlsx", 2),
            ("concept", "Mass", "Force", 0, "Bo", date(2026, 3, 1), None, "reviews/b.xlsx", 2),
        ),
        "close_calls": table(
            "level prerequisite dependent score",
            ("concept", "Force", "Work (physics)", 0.83),
            ("concept", "Work (physics)", "Heat", 0.4),
            ("resource", "v1", "v2", 0.7),
        ),
        "click_features": table(
            "prerequisite dependent weight backward_weight weight_sum", ("Force", "Work (physics)", 0, 1234, 1234)
        ),
        "models": table("level model status is_default", ("concept", "combined", "trained", True)),
        "metrics": table(
            "level model holdout pairs ap auc f1", ("concept", "combined", "pairs", 3, 0.91, float("nan"), 0.5)
        ),
        "held_out": table(
            "level model holdout label score",
            *[("concept", "combined", "pairs", label, score) for label, score in [(0, 0.12), (1, 0.9), (0, 1.0)]],
        ),
    }


def odd():
    pairs = [("concept", first, second) for first, second in pairwise(ODD_NAMES)]
    return {
        "concepts": rows("odd", "concept description", *[(name, name) for name in ODD_NAMES]),
        "edges": rows(
            "odd", "level prerequisite dependent score origin", *[(*pair, 0.6, "predicted") for pair in pairs]
        ),
        "close_calls": rows("odd", "level prerequisite dependent score", *[(*pair, 0.6) for pair in pairs]),
    }


@pytest.fixture(scope="session")
def odd_names():
    """They form a chain, in this order, in the collection `odd`."""
    return ODD_NAMES


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    tables = {}
    for collection in (physics(), odd(), random_tables(250, collection="random", window=40)):
        for name, added in collection.items():
            tables[name] = tables.get(name, []) + added
    return make_release(tmp_path_factory.mktemp("home"), tables)


@pytest.fixture(scope="session")
def empty_home(tmp_path_factory):
    return make_release(tmp_path_factory.mktemp("empty"), {})


@pytest.fixture(scope="session")
def unedited_school(tmp_path_factory):
    return make_school(tmp_path_factory.mktemp("school"))


@pytest.fixture
def school(unedited_school, tmp_path):
    return Home(shutil.copytree(unedited_school.root, tmp_path / "home"))


@pytest.fixture
def client(school):
    return start(school)


@pytest.fixture
def warehouse(home):
    with connect(home) as connection:
        yield connection


@pytest.fixture
def prereq(home):
    """Run a command and return what it printed: parsed if it is JSON, and the complaint if it is meant to fail."""

    def run(*arguments, fails=False, at=home, input=None):
        result = CliRunner().invoke(main, [*map(str, arguments), "--home", str(at.root)], input, catch_exceptions=False)
        assert (result.exit_code != 0) == fails, result.output
        if fails:
            return result.stderr
        return json.loads(result.stdout) if "--json" in arguments else result.stdout

    return run
