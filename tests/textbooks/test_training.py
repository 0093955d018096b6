import lightgbm
import numpy as np
from click.testing import CliRunner

from prereq.cli import main
from prereq.core.settings.parser_options import Options
from prereq.ingest.textbooks.headings.classify import COLUMNS
from prereq.ingest.textbooks.headings.trees import Trees
from prereq.ingest.textbooks.records import SHIPPED_MODEL
from prereq.ingest.textbooks.sections import parse_book

FIRST_FEATURES = """
space_above space_below opens_page width rows one_style ends_in_stop starts_small mostly_letters listed in_sequence
repeats prose_follows shares_row usual_title font_space_above font_space_below font_opens_page font_width font_rows
font_one_style font_ends_in_stop font_starts_small font_mostly_letters font_listed font_in_sequence font_repeats
font_prose_follows font_shares_row font_usual_title size bold italic capitals colour depth apart label_line caption
frequency spread short_share larger_fonts front asks_chapter
"""


def test_trees_score_as_lightgbm_does():
    rows = np.random.default_rng(0).uniform(-1, 2.5, (200, len(COLUMNS)))
    trees = Trees.load(SHIPPED_MODEL, COLUMNS)
    expected = lightgbm.Booster(model_file=SHIPPED_MODEL).predict(rows)
    assert expected.std() > 0.01
    np.testing.assert_allclose([trees.probability(row) for row in rows.tolist()], expected, atol=1e-9)


def test_a_model_from_the_first_release_still_loads(draft, tmp_path):
    names = FIRST_FEATURES.split()
    rows = np.random.default_rng(0).uniform(0, 3, (500, len(names)))
    data = lightgbm.Dataset(rows, rows[:, names.index("size")] > 1.8, feature_name=names)
    lightgbm.train({"objective": "binary", "verbosity": -1, "num_threads": 1}, data, 30).save_model(
        tmp_path / "old.txt"
    )
    sections = draft().whole_book().parse(model=tmp_path / "old.txt")
    assert [each.title for each in sections] == ["Numbers", "Fractions", "Motion"]


def test_a_model_learns_a_house_style_from_outlines(draft, tmp_path):
    def in_house_style(book):
        for chapter in ["Cells", "Plants", "Animals", "Soil"]:
            book.heading(1, chapter, size=22)
            for section in ["kinds", "growth", "uses", "study", "history"]:
                book.heading(2, f"On the {section} of {chapter.lower()}.", font="Times-Italic", size=10, above=5)
                book.prose(2)
                book.line("Remember This", "Helvetica-Bold", 10, above=9)
                book.prose(1)
            book.turn()
        return book

    books = [in_house_style(draft("marked.pdf", bookmarks=True)).save(), (bare := in_house_style(draft())).save()]
    model = tmp_path / "model.txt"
    result = CliRunner().invoke(main, ["train-headings", *map(str, books), "--out", str(model)])
    assert result.exit_code == 0
    titles = [title for _, title, _ in bare.headings]
    assert [each.title for each in parse_book(bare.path, Options(model=model))] == titles
    assert [each.title for each in parse_book(bare.path, Options())] != titles


def test_training_needs_an_outline(draft, tmp_path):
    result = CliRunner().invoke(
        main, ["train-headings", str(draft().whole_book().save()), "--out", str(tmp_path / "m")]
    )
    assert "nothing to learn from" in result.stderr
    assert not (tmp_path / "m").exists()
