"""Pages that are cropped or turned, and decks of slides."""

import pypdfium2 as pdfium
import pytest
from reportlab.pdfgen.canvas import Canvas

from prereq.core.settings.parser_options import Options
from prereq.ingest.textbooks.sections import parse_book

SLIDES = {
    "Heat": ["Warm things cool down", "Cold things warm up", "Both end at one temperature"],
    "Melting and Boiling": ["Ice takes heat to melt", "Water takes more to boil", "Neither gets warmer meanwhile"],
    "Conduction": ["Metals pass heat on quickly", "Wool passes it slowly", "Still air hardly does"],
    "Radiation": ["The sun warms us from afar", "Dark cloth takes in more", "A mirror turns it away"],
}


@pytest.mark.parametrize("box", ["set_cropbox", "set_mediabox"])
def test_the_halves_of_a_spread_read_as_the_pages_do(draft, tmp_path, box):
    book = draft().whole_book(["Numbers", "Fractions", "Motion", "Heat"])
    expected = book.parse()
    source, spreads = pdfium.PdfDocument(book.path), pdfium.PdfDocument.new()
    for index in range(len(source)):
        sheet = spreads.new_page(2 * 595, 842)
        for side in (0, 1):
            if (other := index - index % 2 + side) < len(source):
                half = source.page_as_xobject(other, spreads).as_pageobject()
                half.transform(pdfium.PdfMatrix().translate(595 * side, 0))
                sheet.insert_obj(half)
        sheet.gen_content()
        getattr(sheet, box)(595 * (index % 2), 0, 595 * (index % 2 + 1), 842)
    spreads.save(tmp_path / "spreads.pdf")
    assert parse_book(tmp_path / "spreads.pdf", Options()) == expected


@pytest.mark.parametrize("degrees", [90, 180, 270])
@pytest.mark.parametrize("drawn_turned", [False, True])
def test_rotated_pages_read_as_upright_ones_do(draft, tmp_path, degrees, drawn_turned):
    book = draft(columns=2).school_chapter()
    expected = book.parse()
    source, turned = pdfium.PdfDocument(book.path), pdfium.PdfDocument.new()
    for index in range(len(source)):
        sheet = turned.new_page(1000, 1000)
        content = source.page_as_xobject(index, turned).as_pageobject()
        if drawn_turned:
            content.transform(pdfium.PdfMatrix().translate(-500, -500).rotate(degrees, ccw=True).translate(500, 500))
        sheet.insert_obj(content)
        sheet.gen_content()
        sheet.set_rotation(degrees)
    turned.save(tmp_path / "turned.pdf")
    assert parse_book(tmp_path / "turned.pdf", Options()) == expected


def write_deck(path, steps):
    """`steps` gives the title and the bullets of each page that a slide takes."""
    canvas = Canvas(str(path), pagesize=(720, 405))
    pages = [page for title, bullets in SLIDES.items() for page in steps(title, bullets)]
    for number, (title, bullets) in enumerate(pages, 1):
        canvas.setFont("Helvetica-Bold", 28)
        canvas.drawString(40, 350, title)
        canvas.setFont("Helvetica", 18)
        for row, bullet in enumerate(bullets):
            canvas.drawString(60, 280 - 36 * row, f"• {bullet}")
        canvas.setFont("Helvetica", 10)
        canvas.drawString(40, 15, f"Science for the seventh grade          {number}")
        canvas.showPage()
    canvas.save()
    return path


@pytest.mark.parametrize(
    ("steps", "pages"),
    [
        (lambda title, bullets: [(title, bullets)], 1),
        (lambda title, bullets: [(title, bullets[:shown]) for shown in range(4)], 4),
        (lambda title, bullets: [(title, bullets[:2]), (title, bullets[2:])], 2),
        (lambda title, bullets: [(title, bullets[:2]), (f"{title} (cont.)", bullets[2:])], 2),
    ],
    ids=["handout", "overlays", "one title twice", "continued"],
)
def test_each_title_of_a_deck_is_a_section(tmp_path, steps, pages):
    sections = parse_book(write_deck(tmp_path / "deck.pdf", steps), Options())
    assert {each.title: each.text.replace("• ", "").splitlines() for each in sections} == SLIDES
    assert [(each.page, each.last_page) for each in sections] == [(n * pages + 1, (n + 1) * pages) for n in range(4)]
    assert {each.kind for each in sections} == {"teaching"}


def test_the_slides_after_a_pause_for_questions_teach(tmp_path):
    deck = write_deck(tmp_path / "deck.pdf", lambda title, bullets: [(title, bullets), ("Questions?", [])])
    assert [each.title for each in parse_book(deck, Options()) if each.kind == "teaching"] == list(SLIDES)


@pytest.mark.parametrize("ending", ["continuation", "in SO(3)"])
def test_a_title_that_only_looks_continued_stays_whole(tmp_path, ending):
    deck = write_deck(tmp_path / "deck.pdf", lambda title, bullets: [(f"{title} {ending}", bullets)])
    assert [each.title for each in parse_book(deck, Options())] == [f"{title} {ending}" for title in SLIDES]
