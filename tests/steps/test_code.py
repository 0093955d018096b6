"""What makes a cached result stale."""

import pytest

from homes import write
from prereq.core import bundled, code
from prereq.core.home import Home
from prereq.core.settings.root import load_settings
from prereq.core.settings.speech import SpeechSettings
from prereq.ingest.speech import step as speech
from prereq.ingest.textbooks.ocr import identity
from prereq.steps import pretrained


def forget():
    for remembered in (code.code_digest, code._modules, code._data_in):
        remembered.cache_clear()


@pytest.fixture
def digest(tmp_path, monkeypatch):
    """Writes a file of a package, and gives the digest of its module `steps/step.py`."""
    monkeypatch.setattr(code, "_PACKAGE", tmp_path / "prereq")
    monkeypatch.setattr(code, "USER_CACHE", tmp_path / "cache")
    monkeypatch.setattr(code, "_libraries", lambda: {"duckdb": "1"})

    def of(text, file="steps/step.py"):
        write(tmp_path / "prereq" / file, text)
        forget()
        return code.code_digest("steps/step.py")

    yield of
    forget()


def test_comments_and_docstrings_do_not_count(digest):
    plain = digest('"""Adds."""\nx = 1 + 1\n')
    assert digest('"""Sums."""\n\nx = 1 + 1  # two\n') == plain
    assert digest('"""Adds."""\nx = 1 + 20\n') != plain


@pytest.mark.parametrize(
    ("file", "counts"),
    [
        ("core/ids.py", True),
        ("core/__init__.py", True),
        ("core/weights.txt", True),
        ("core/subjects/algebra.txt", True),
        ("models/new.py", True),
        ("core/unused.py", False),
        ("core/types.py", False),
    ],
)
def test_all_that_a_step_reaches_counts(digest, file, counts):
    digest("def load(name):\n    from prereq.core import formulas\n    import_module(f'prereq.models.{name}')\n")
    digest("x = 1\n", "models/__init__.py")
    before = digest("import prereq.core.ids\nif TYPE_CHECKING:\n    import prereq.core.types\n", "core/formulas.py")
    assert (digest("x = 2\n", file) != before) == counts


def test_the_version_of_an_imported_library_counts(digest, monkeypatch):
    before = digest("def load():\n    import duckdb\n")
    monkeypatch.setattr(code, "_libraries", lambda: {"duckdb": "2"})
    assert digest("def load():\n    import duckdb\n") != before


def test_a_run_depends_on_all_that_makes_a_release_and_on_no_command():
    reached = set(code._reach(list(code._files(code._PACKAGE / "steps"))))
    ours = {file.relative_to(code._PACKAGE).as_posix() for file in reached if file.is_relative_to(code._PACKAGE)}
    assert {"core/formulas.py", "core/ids.py", "core/dbt_worker.py", "learn/models/gkrom/network.py"} <= ours
    assert {bundled.DBT / "dbt_project.yml", bundled.EXPECTATIONS / "marts.py"} <= reached
    assert not [file for file in ours if file.startswith(("cli/", "health/", "orchestration/"))]


def test_transcripts_and_scans_follow_a_stated_version_and_no_library(tmp_path, monkeypatch):
    def keys():
        forget()
        settings = SpeechSettings(model=str(tmp_path))
        return [speech.acoustic_key(settings), speech.decoding_key(settings), identity.ocr_identity.__wrapped__()]

    before, captions = keys(), speech.captions_key()
    monkeypatch.setattr(code, "_libraries", lambda: {"numpy": "a patch release"})
    assert keys() == before
    assert speech.captions_key() != captions
    forget()
    for module, name in [(speech, "RECOGNITION_VERSION"), (speech, "DECODING_VERSION"), (identity, "VERSION")]:
        monkeypatch.setattr(module, name, 0)
    assert all(now != earlier for now, earlier in zip(keys(), before, strict=True))


def test_a_changed_model_file_is_a_new_revision(tmp_path):
    (tmp_path / "prereq.toml").write_text("[textbooks]\nmodel = 'headings.txt'\n")
    found = []
    for weights in ("one", "three"):
        (tmp_path / "headings.txt").write_text(weights)
        found.append(pretrained.revisions(load_settings(Home(tmp_path))))
    assert {section for section in found[0] if found[0][section] != found[1][section]} == {"textbooks"}
