"""What stands beside or over the body stays out of its sentences."""

import pytest
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth

from prereq.ingest.textbooks.pdf.glyphs import tidy

NOTE = (
    "Farmers in the hills keep goats and grow barley on narrow terraces. Their wells are dug by hand and lined "
    "with brick, and each autumn the whole village turns out to mend the walls."
)


def text_of(book):
    return " ".join(f"{each.title} {each.text}" for each in book.parse()).replace("\n", " ").strip()


def flow(book, places):
    """A paragraph down the page, with a line at each left edge and width. Returns its text."""
    words, used = " ".join(book.sentence() for _ in range(40)).split(), []
    for row, (left, width) in enumerate(places):
        line = simpleSplit(" ".join(words), "Times-Roman", 10.5, width)[0]
        book.put(line, left, 700 - 13 * row)
        used.append(line)
        words = words[len(line.split()) :]
    book.put("and there it ends.", 60, 700 - 13 * len(places))
    return " ".join([*used, "and there it ends."])


@pytest.mark.parametrize("by_rows", [True, False])
@pytest.mark.parametrize("side", ["left", "right", "margin"])
@pytest.mark.parametrize(
    ("font", "size", "leading"), [("Helvetica", 8.5, 10.5), ("Times-Italic", 10.5, 13), ("Times-Roman", 10.5, 13)]
)
def test_a_sidebar_follows_its_paragraph(draft, by_rows, side, font, size, leading):
    book = draft(head="", by_rows=by_rows)
    narrow = (220, 315) if side == "left" else (60, 315)
    full = narrow if side == "margin" else (60, 475)
    body = flow(book, [full] * 4 + [narrow] * 9 + [full] * 4)
    for row, line in enumerate(simpleSplit(NOTE, font, size, 135)):
        book.put(line, 60 if side == "left" else 395, 635 - leading * row, font, size)
    assert text_of(book) == f"{body} {NOTE}"


def test_the_rows_of_a_table_stay_whole(draft):
    book = draft(head="", by_rows=True)
    book.prose(2)
    rows = [
        (f"speed of the {name}", f"measured with a clock in trial {name}") for name in ("ball", "cart", "sled", "car")
    ]
    for row, (one, other) in enumerate(rows):
        book.put(one, 60, 500 - 13 * row)
        book.put(other, 200, 500 - 13 * row)
    text = text_of(book)
    assert all(" ".join(row) in text for row in rows)


@pytest.mark.parametrize("by_rows", [True, False])
@pytest.mark.parametrize(("x", "step", "size"), [(40, 1, 8), (40, 1, 10.5), (40, 5, 8), (560, 1, 8), (560, 5, 8)])
def test_line_numbers_are_left_out(draft, by_rows, x, step, size):
    book = draft(head="", by_rows=by_rows)
    body = flow(book, [(60, 475)] * 16)
    for number in range(step, 18, step):
        book.put(str(number), x - stringWidth(str(number), "Times-Roman", size), 713 - 13 * number, size=size)
    assert text_of(book) == body


def test_the_numbers_of_a_list_stay(draft):
    book = draft(head="", by_rows=True)
    book.prose(2)
    items = [book.sentence() for _ in range(6)]
    for number, item in enumerate(items, 1):
        book.put(str(number), 40, 500 - 13 * number)
        book.put(item, 60, 500 - 13 * number)
    text = text_of(book)
    assert all(f"{number} {item}" in text for number, item in enumerate(items, 1))


@pytest.mark.parametrize("colour", [(0.8, 0.8, 0.8), (0.8, 0, 0), (0, 0, 0)])
def test_a_stamp_that_moves_is_left_out_and_a_heading_that_recurs_is_not(draft, colour):
    book = draft(head="")
    for page in range(5):
        book.prose(2 + page)
        book.line("Something to think about", "Helvetica-Bold", 13, above=12)
        book.prose(2)
        book.put(f"Sold to Ada Reader, copy {page}", 80 + 37 * page, 720 - 91 * page, "Helvetica", 11, colour)
        book.turn()
    text = text_of(book)
    assert "Ada Reader" not in text
    assert text.count("Something to think about") == 5
    assert all(sentence in text for sentence in book.sentences)


def test_columns_that_go_on_below_a_figure(draft):
    book = draft(head="")
    sentences = " ".join(book.sentence() for _ in range(30)).lower().replace(".", ",")
    lines = simpleSplit(sentences, "Times-Roman", 10.5, 225)[:24]
    lines[5], lines[6] = f"{lines[5][:-4]}.", lines[6].capitalize()
    for index, line in enumerate(lines):
        book.put(line, 60 + 245 * (index // 12), 700 - 13 * (index % 12) - 150 * (index % 12 > 5))
    book.put("Fig. 1 The path of a ball that is thrown", 220, 500, size=9)
    assert text_of(book).startswith(" ".join(lines))


@pytest.mark.parametrize(("bookmarks", "is_numbered"), [(False, True), (True, True), (False, False)])
def test_a_title_may_be_a_name_with_signs(draft, bookmarks, is_numbered):
    book = draft(bookmarks=bookmarks)
    titles = ["Compilers", "C++", "C#", ".NET", "I/O", "Na+/K+ pump", "C and C++", "A* search", "0/1 knapsack"]
    titles += ["R", "2-3 trees"] * is_numbered + ["C. elegans", "3-SAT and 3D graphics"]
    for number, title in enumerate(titles, 1):
        book.heading(1, title, f"1.{number}" * is_numbered)
        book.prose(2)
    assert [(each.title, each.kind) for each in book.parse()] == [(title, "teaching") for title in titles]


@pytest.mark.parametrize(
    ("drawn", "read"),
    [
        ("Amp`ere", "Ampère"),
        ("voil`a, o`u, cos`\u0131 and `a la carte", "voilà, où, così and à la carte"),
        ("run `echo` or `a + b` now", "run `echo` or `a + b` now"),
    ],
)
def test_a_grave_accent_joins_its_letter(drawn, read):
    assert tidy(drawn) == read


def test_a_passage_that_runs_across_the_page_is_reported(draft, caplog):
    book = draft(head="")
    book.prose(8)
    book.canvas.saveState()
    book.canvas.rotate(90)
    for row in range(8):
        book.canvas.drawString(20, -100 - 14 * row, book.sentence()[:50])
    book.canvas.restoreState()
    book.parse()
    assert "book.pdf: text that runs across the rest of page 1 is not read" in caplog.text
