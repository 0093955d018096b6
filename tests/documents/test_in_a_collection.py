import json

import pytest
from click.testing import CliRunner
from reportlab.pdfgen.canvas import Canvas

from made_documents import pptx, shape
from prereq.cli import main
from prereq.core import lake
from prereq.core.settings.parser_options import Options
from prereq.core.settings.textbooks import TextbookSettings
from prereq.ingest.collection.ingest import read_material
from prereq.ingest.language import is_english
from prereq.ingest.textbooks.sections import parse_book
from prereq.ingest.textbooks.step import parse_to

PROSE = "A force changes the motion of a body, and the change is in the direction of the force."
SPANISH = "Una fuerza cambia el movimiento de un cuerpo, y el cambio es en la dirección de la fuerza. " * 4


def deck(title):
    return pptx([shape(title, role="ctrTitle")], [shape(f"On {title}", role="title"), shape(PROSE)])


def pdf(file, metadata="untitled"):
    page = Canvas(str(file))
    page.setTitle(metadata)
    for size, y, text in [
        (12, 780, "A Press"),
        (30, 700, "Forces and"),
        (30, 660, "Motion"),
        *((10, y, PROSE) for y in (600, 588, 576)),
    ]:
        page.setFontSize(size)
        page.drawString(60, y, text)
    page.save()
    return file


def test_books_of_every_kind_become_resources_with_titles(tmp_path, save):
    files = {
        "site/SUMMARY.md": "- [Speed](z.md)\n- [Force](a.md)",
        "site/z.md": f"# Speed\n\n{PROSE}",
        "site/a.md": f"# Force\n\n{PROSE}",
        "decks/1.pptx": deck("Work"),
        "decks/2.pptx": deck("Power"),
        "README.md": f"# Our books\n\n{PROSE}",
        "fuerza.md": f"# Fuerza\n\n{SPANISH}",
        "motion.md": f"# Forces and Motion\n\n{PROSE}",
    }
    paths = [save(f"textbooks/{name}", content) for name, content in files.items()]
    save("books.csv", "book,title\ndecks,Energy\nsite,Mechanics\n")
    books = {}
    for number, path in enumerate([*paths, pdf(tmp_path / "textbooks/motion.pdf")]):
        (parsed := tmp_path / f"parsed{number}").mkdir()
        parse_to(path, parsed, TextbookSettings())
        books[path.relative_to(tmp_path).as_posix()] = parsed
    (out := tmp_path / "out").mkdir()
    read_material("one", tmp_path, books, {}, out)
    rows = sorted(lake.read(out, "resources"), key=lambda row: row["reading_order"])
    assert [(row["file"][10:], row["book_title"], row["file_title"], row["page"]) for row in rows] == [
        ("decks/1.pptx", "Energy", "Work", 2),
        ("decks/2.pptx", "Energy", "Power", 2),
        ("fuerza.md", "Fuerza", None, None),
        *[("motion.pdf", "Forces and Motion", None, 1)] * (len(rows) - 5),
        ("site/z.md", "Mechanics", None, None),
        ("site/a.md", "Mechanics", None, None),
    ]
    problems = {row["file"][10:]: (row["kind"], row["detail"]) for row in lake.read(out, "sheet_problems")}
    assert {file: kind for file, (kind, _) in problems.items()} == {
        "motion.md": "unread_file",
        "fuerza.md": "not_english",
    }
    assert all(remedy in problems["fuerza.md"][1] for remedy in ("prereq ask", "concepts.csv", "multilingual"))


@pytest.mark.parametrize(
    ("metadata", "title"), [("ch4.pmd", "Forces and Motion"), ("Template", "Forces and Motion"), ("Forces", "Forces")]
)
def test_a_pdfs_metadata_names_it_only_if_its_first_page_agrees(tmp_path, metadata, title):
    assert parse_book(pdf(tmp_path / "a.pdf", metadata), Options())[0].book_title == title


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (PROSE * 4, True),
        ("for x in range(10): print(x, y, len(name)) Loop Variables Iteration " * 9, True),
        (SPANISH, False),
        ("Die Kraft ändert die Bewegung eines Körpers, und das ist in der Richtung der Kraft. " * 4, False),
        ("力改变物体的运动状态。变化的方向与力的方向相同。" * 9, False),
    ],
)
def test_english_is_told_from_other_languages(text, verdict):
    assert is_english([text]) is verdict


def test_parse_reads_a_folder_and_names_what_it_cannot(tmp_path, save):
    for name, content in {"a.md": f"# Fuerza\n\n{SPANISH}", "b.pptx": "broken", "c.odt": ""}.items():
        save(name, content)
    result = CliRunner().invoke(main, ["parse", str(tmp_path), "--json"])
    assert (result.exit_code, json.loads(result.stdout)["file"]) == (1, "a.md")
    assert all(words in result.stderr for words in ("b.pptx is damaged", "Save it as DOCX", "not in English"))
    assert "Save it as DOCX" in CliRunner().invoke(main, ["parse", str(tmp_path / "c.odt")]).stderr
