import csv

import pytest
from click.testing import CliRunner

from prereq.cli import main
from prereq.core.errors import UserError

NAMES = [f"{a}{b}{c}" for a in ("bar", "cor", "dun", "fen") for b in "aeiou" for c in ("lite", "mond", "pex", "tan")]
# This author's terms follow "behold", which means nothing to the shipped model, and "is called" marks no term.
TEXT = "Behold, {0}! Behold, {0}! Behold, {0}! This rock is called {1}."


def write(file, rows):
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("w", newline="") as out:
        csv.writer(out).writerows(rows)


def train(books, out):
    return CliRunner().invoke(main, ["train-concepts", str(books), "--out", str(out)])


@pytest.fixture
def books(tmp_path):
    rows = [(f"s{n}", n, TEXT.format(name, name[::-1])) for n, name in enumerate(NAMES)]
    write(tmp_path / "books/rocks/resources.csv", [("resource", "position", "text"), *rows])
    write(tmp_path / "books/rocks/terms.csv", [("term", "places"), *zip(NAMES, range(len(NAMES)), strict=True)])
    return tmp_path / "books"


def test_a_refitted_model_follows_its_books(books, material, tmp_path):
    assert train(books, tmp_path / "model").exit_code == 0
    material.listed("r", "s1", TEXT.format("zorvite", "etivroz"))
    shipped, own = (material.proposals(concepts={"model": model}) for model in (None, tmp_path / "model"))
    assert own["Zorvite"]["is_proposed"]
    assert shipped["Etivroz"]["confidence"] > own.get("Etivroz", {"confidence": 0})["confidence"]


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ([("term", "places"), ("barapex", "iv")], "row 2: places must be whole numbers"),
        ([("term", "places", "kind"), ("barapex", "1", "main")], "row 2: kind must be glossary or index"),
        ([("term", "places"), ("granite", "1")], "nothing to learn from"),
    ],
)
def test_a_bad_term_list_is_refused(books, tmp_path, terms, message):
    write(books / "rocks/terms.csv", terms)
    assert message in train(books, tmp_path / "model").output
    assert not (tmp_path / "model").exists()


def test_a_folder_without_books_is_refused(books, tmp_path):
    assert "has a terms.csv" in train(books / "rocks", tmp_path / "model").output
    (books / "rocks/resources.csv").unlink()
    assert "either one PDF or resources.csv" in train(books, tmp_path / "model").output


def test_a_file_that_is_no_model_is_refused(material, tmp_path):
    (tmp_path / "model").write_text("trees")
    with pytest.raises(UserError, match="not a usable model"):
        material.proposals(concepts={"model": tmp_path / "model"})
