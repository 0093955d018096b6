"""Every check has rows that fail it, on real Great Expectations."""

import duckdb
import pytest
import yaml

from prereq.core import bundled
from prereq.core.lake_views import create_views
from prereq.publish.checks.suites import CheckCrashedError, validate

PAIR = "collection, level, prerequisite, dependent"
LABELS = f"labels({PAIR}, label, origin, split, fold)"
GOOD_LABEL = "('x', 'concept', 'a', 'b', 0, 'given', 'train', 1)"
# Per stage and table: rows that pass, and rows to add that between them fail every check.
ROWS = {
    "dumps": {"clicks(prev, curr, n)": ("('a', 'b', 10)", "('a', null, -1)")},
    "ingest": {
        "concepts(collection, concept)": ("('x', 'a'), ('x', 'b')", "('x', 'a'), ('x', null)"),
        "resources(collection, resource)": ("('x', 'r')", "('x', 'r')"),
        f"given_labels({PAIR}, label)": ("('x', 'concept', 'a', 'b', 1)", "('x', 'concept', 'a', 'stranger', 2)"),
        'transcripts(collection, start, "end")': ("('x', 0, 1)", "('x', 2, 1)"),
    },
    "labels": {LABELS: (GOOD_LABEL, "('x', 'concept', 'a', 'b', 1, 'sampled', 'other', 1)")},
    "scores": {
        "scores(collection, score, overall)": ("('x', 0.5::float, 0.1)", "('x', 'nan', 0.1)"),
        "models(collection, level, status, is_default)": ("('x', 'concept', 'trained', true)",) * 2,
    },
    "marts": {
        f"edges({PAIR}, score)": ("('x', 'concept', 'b', 'a', 1)", "('x', 'concept', 'a', 'b', 7)"),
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


@pytest.mark.parametrize("stage", [file.stem for file in sorted(bundled.EXPECTATIONS.glob("*.yml"))])
def test_only_the_bad_folder_fails_and_it_fails_every_check(stage, tmp_path):
    folders = {name: write(tmp_path / name, stage, name == "bad") for name in ["good", "bad"]}
    docs = tmp_path / "[a] $HOME"
    failures = validate(stage, folders, docs, create_views)
    assert list(failures) == ["bad"]
    for checks in yaml.safe_load((bundled.EXPECTATIONS / f"{stage}.yml").read_text()).values():
        assert all(check["description"] in failures["bad"] for check in checks)
    assert "on None" not in failures["bad"]
    assert stage != "ingest" or "stranger" in failures["bad"]
    assert (docs / stage / "index.html").exists()


def test_a_crash_is_not_taken_for_bad_data(tmp_path):
    duckdb.sql("select 1 as n").write_parquet(str(tmp_path / "clicks.parquet"))
    with pytest.raises(CheckCrashedError, match="prev"):
        validate("dumps", {"month": tmp_path}, tmp_path / "docs", create_views)
