"""Every check has rows that fail it, on real Great Expectations."""

import duckdb
import pyarrow.parquet as pq
import pytest

from prereq.core import bundled
from prereq.core.lake_views import create_views
from prereq.publish.checks import data_docs
from prereq.publish.checks.suites import CheckCrashedError, suites, validate

PAIR = "collection, level, prerequisite, dependent"
LABELS = f"labels({PAIR}, label, origin, split, fold)"
GOOD_LABEL = "('x', 'concept', 'a', 'b', 0, 'given', 'train', 1)"
# Per stage and table: rows that pass, and rows to add that between them fail every check.
ROWS = {
    "dumps": {"clicks(prev, curr, n)": ("('a', 'b', 10)", "(null, null, 0), ('a', 'b', null)")},
    "ingest": {
        "concepts(collection, concept)": ("('x', 'a'), ('x', 'b')", "('x', 'a'), ('x', null)"),
        "resources(collection, resource)": ("('x', 'r')", "('x', 'r'), ('x', null)"),
        f"given_labels({PAIR}, label)": ("('x', 'concept', 'a', 'b', 1)", "('x', 'concept', 'a', '<b>stranger', 2)"),
        'transcripts(collection, start, "end")': ("('x', 0, 1), ('x', null, null)", "('x', -1, -2)"),
    },
    "labels": {
        LABELS: (
            GOOD_LABEL,
            "('x', 'concept', 'a', 'b', 1, 'sampled', 'other', 1), ('x', 'concept', 'a', 'a', 0, 'given', 'train', 1)",
        )
    },
    "scores": {
        "scores(collection, score, overall)": ("('x', 0.5::float, 0.1)", "('x', 'nan', 2), ('x', null, null)"),
        "models(collection, level, status, is_default)": ("('x', 'concept', 'trained', true)",) * 2,
    },
    "marts": {
        "concepts(collection, concept)": ("('x', 'a'), ('x', 'b')", "('x', 'lost')"),
        "resources(collection, resource)": ("('x', 'r')", "('x', 'lost')"),
        "items(collection, level, item, depth)": (
            "('x', 'concept', 'a', 1), ('x', 'concept', 'b', 0), ('x', 'resource', 'r', 0)",
            "('x', 'concept', 'c', 0)",
        ),
        f"edges({PAIR}, score)": (
            "('x', 'concept', 'b', 'a', 1)",
            "('x', 'concept', 'a', 'b', 7), ('x', 'concept', 'b', 'a', 1)",
        ),
        LABELS: (GOOD_LABEL, GOOD_LABEL),
    },
}


def write(folder, stage, bad):
    folder.mkdir()
    for table, (good, extra) in ROWS[stage].items():
        rows = f"{good}, {extra}" if bad else good
        rows = rows.replace("'x'", f"'{folder.name}'")
        duckdb.sql(f"from (values {rows}) as {table}").write_parquet(str(folder / f"{table.split('(')[0]}.parquet"))
    return folder


@pytest.mark.parametrize("stage", [file.stem for file in sorted(bundled.EXPECTATIONS.glob("*.py"))])
def test_only_the_bad_folder_fails_and_it_fails_every_check(stage, tmp_path):
    folders = {name: write(tmp_path / name, stage, name == "bad") for name in ["good", "bad"]}
    docs = tmp_path / "[a] $HOME"
    failures = validate(stage, folders, docs, create_views, {"rows": 1})
    assert list(failures) == ["bad"]
    for suite in suites(stage):
        assert all(check.description in failures["bad"] for check in suite.expectations)
    assert "None." not in failures["bad"]
    (page,) = (file.read_text() for file in (docs / stage).glob("validations/*"))
    assert page.index("<h2>bad</h2>") < page.index("<h2>good</h2>")
    assert "http:" not in page and "https:" not in page
    if stage == "ingest":
        assert "<b>stranger" in failures["bad"] and "&lt;b&gt;stranger" in page


@pytest.mark.parametrize("stage", ["ingest", "labels", "scores", "marts"])
def test_empty_tables_pass(stage, tmp_path):
    folder = write(tmp_path / "empty", stage, bad=False)
    for file in folder.iterdir():
        pq.write_table(pq.read_table(file).slice(0, 0), file)
    assert validate(stage, {"empty": folder}, tmp_path / "docs", create_views) == {}


def test_the_report_keeps_the_latest_runs_by_name(tmp_path, monkeypatch):
    monkeypatch.setattr(data_docs, "HISTORY", 2)
    for name in ["first", "second", "third"]:
        validate("labels", {name: write(tmp_path / name, "labels", name == "second")}, tmp_path, create_views)
    index = (tmp_path / "labels/index.html").read_text()
    assert "first" not in index and index.index("third") < index.index("second")
    runs = data_docs.history(tmp_path, "labels")
    assert [(run["passed"], run["failed"]) for run in runs] == [(["third"], []), ([], ["second"])]
    assert {page.name for page in tmp_path.glob("labels/validations/*")} == {run["page"] for run in runs}


def test_a_crash_is_not_taken_for_bad_data(tmp_path):
    duckdb.sql("select 1 as n").write_parquet(str(tmp_path / "clicks.parquet"))
    with pytest.raises(CheckCrashedError, match="prev"):
        validate("dumps", {"month": tmp_path}, tmp_path / "docs", create_views, {"rows": 1})
