import json

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from prereq.core.errors import UserError
from prereq.core.home import Home
from prereq.core.settings.root import Settings, load_settings


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "prereq.toml").write_text(text)
        return load_settings(Home(tmp_path))

    return load


def test_a_relative_model_is_taken_from_the_home(load, tmp_path):
    (tmp_path / "mine.txt").touch()
    assert load("[textbooks]\nmodel = 'mine.txt'").textbooks.model == tmp_path / "mine.txt"


@pytest.mark.parametrize("model", ["gone.txt", "{home}/gone.txt", "{home}"], ids=["relative", "absolute", "folder"])
def test_a_heading_model_must_be_a_file(load, tmp_path, model):
    with pytest.raises(UserError, match=r"textbooks\.model: .* is not a file"):
        load(f"[textbooks]\nmodel = '{model.format(home=tmp_path)}'")


@pytest.mark.parametrize("cron", ["nightly", "0 25 * * *", "0 0 30 2 *", "0 0 2 * * *", "@sometimes", ""])
def test_a_schedule_must_be_cron_that_comes_round(load, cron):
    with pytest.raises(UserError, match=r"schedule: .* is not cron"):
        load(f"schedule = '{cron}'")


@pytest.mark.parametrize("cron", ["@daily", "0 0 29 2 *", "*/30 1-5 * * mon-fri"])
def test_a_good_schedule_is_kept(load, cron):
    assert load(f"schedule = '{cron}'").schedule == cron


KEYS = [
    f"{table}.{key}" if key else table
    for table, value in Settings().model_dump().items()
    for key in ["", *(value if isinstance(value, dict) else [])]
]
VALUES = st.sampled_from(["nan", "inf", "1979-05-27", "{}", "[{}]", "''", "'\\u0000'"]) | st.recursive(
    st.booleans() | st.integers() | st.floats(0, 2) | st.text("ab0 */-,#L\0é", max_size=12), st.lists, max_leaves=3
).map(json.dumps)


@settings(derandomize=True, max_examples=100, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(KEYS) | st.text('ab."[= ', max_size=6), VALUES)
@example("embedding.model", json.dumps("a" * 300))
@example("textbooks.model", json.dumps("a" * 300))
@example("seed", "9" * 5000)
@example("seed", "[" * 5000)
@example("speech.word_bonus", "nan")
def test_any_line_gives_settings_that_a_run_can_record_or_a_message(load, key, value):
    try:
        loaded = load(f"{key} = {value}")
    except UserError as error:
        assert "prereq.toml" in str(error)
    else:
        assert Settings.model_validate_json(loaded.model_dump_json()) == loaded
