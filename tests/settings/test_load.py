import pytest

from prereq.errors import UserError
from prereq.home import Home
from prereq.settings.root import load_settings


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
