"""What makes a cached result stale."""

import pytest

from prereq.core import code
from prereq.core.home import Home
from prereq.core.settings.root import load_settings
from prereq.steps import versions


@pytest.fixture
def digest(tmp_path, monkeypatch):
    monkeypatch.setattr(code, "_PACKAGE", tmp_path)

    def of(text, file="step.py"):
        (tmp_path / "step").mkdir(exist_ok=True)
        (tmp_path / "step" / file).write_text(text)
        monkeypatch.setattr(code, "USER_CACHE", tmp_path / str(len(list(tmp_path.iterdir()))))
        return code.code_digest.__wrapped__("step")

    return of


def test_comments_and_docstrings_do_not_count_but_code_and_model_files_do(digest):
    plain = digest('"""Adds."""\nx = 1 + 1\n')
    assert digest('"""Sums."""\n\nx = 1 + 1  # two\n') == plain
    assert digest("weights", "model.txt") != plain
    assert digest('"""Adds."""\nx = 1 + 2\n') != digest('"""Adds."""\nx = 1 + 1\n')


def test_the_version_of_an_imported_library_counts(digest, monkeypatch):
    before = digest("def load():\n    import duckdb\n")
    monkeypatch.setattr(code, "version", lambda name: f"another {name}")
    assert digest("def load():\n    import duckdb\n") != before


def test_no_result_depends_on_the_commands():
    assert not [part for parts in versions._CODE.values() for part in parts if part.startswith(("cli", "health"))]


def test_a_changed_heading_model_makes_books_stale(tmp_path):
    (tmp_path / "prereq.toml").write_text("[textbooks]\nmodel = 'headings.txt'\n")
    found = []
    for weights in ("one", "three"):
        (tmp_path / "headings.txt").write_text(weights)
        found.append(versions.code_versions(load_settings(Home(tmp_path))))
    assert {result for result in found[0] if found[0][result] != found[1][result]} == {"books"}
