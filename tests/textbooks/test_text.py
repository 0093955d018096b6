from dataclasses import replace
from pathlib import Path

import pytest
import reportlab
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont

from prereq.ingest.textbooks.layout.columns import reading_order
from prereq.ingest.textbooks.lines import Line, Style
from prereq.ingest.textbooks.numbering import split_number
from prereq.ingest.textbooks.pdf.glyphs import name_glyph, tidy
from prereq.ingest.textbooks.prose import Prose

pdfmetrics.registerFont(TTFont("Vera", Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"))
pdfmetrics.registerFont(UnicodeCIDFont("HeiseiMin-W3"))


def text_of(book):
    return "\n".join(f"{each.title}\n{each.text}" for each in book.parse())


def lines_of(*texts):
    style = Style("Serif", 10, False, False, (0, 0, 0))
    return [Line(tidy(text), 1, 0, 300, 12 * row, style, style, style) for row, text in enumerate(texts)]


def test_running_heads_page_numbers_and_watermarks_are_left_out(draft):
    book = draft(head="Running head")
    for _ in range(4):
        book.prose(9)
        book.put("Sample copy", 200, 420, "Helvetica", 40)
        book.put("Reprint 2024-25", 260, 30)
        book.canvas.saveState()
        book.canvas.rotate(45)
        book.canvas.drawString(400, 0, "not to be republished")
        book.canvas.restoreState()
        book.turn()
    assert text_of(book).split() == " ".join(book.sentences).split()


def test_a_heading_that_opens_several_pages_is_no_running_head(draft):
    book = draft()
    book.prose(150)
    for _ in range(3):
        book.turn()
        book.heading(1, "Overview", size=12, above=0)
        book.prose(3)
    assert text_of(book).count("Overview") == 3


def test_right_to_left_columns_are_read_from_the_right():
    lines = lines_of(*["שמאל"] * 4) + [replace(line, left=320, right=620) for line in lines_of(*["ימין"] * 4)]
    assert [line.left for line in reading_order(lines, 10)] == [320] * 4 + [0] * 4


@pytest.mark.parametrize("leader", [" . . . . . . . .", ""])
def test_a_contents_page_is_left_out(draft, leader):
    book = draft(head="")
    book.line("Inhalt", "Helvetica-Bold", 22)
    for index, title in enumerate(["Numbers", "Rules for numbers", "Fractions", "Rules for fractions", "Motion"], 1):
        book.line(title + leader, above=6)
        book.put(str(index), 520, book.y)
    book.turn()
    assert book.whole_book().parse()[0][2:4] == ("1", "Numbers")


def test_a_table_is_neither_contents_nor_columns(draft):
    book = draft(head="")
    book.prose()
    for weight, name in enumerate(["Hydrogen", "Helium", "Lithium", "Beryllium", "Boron", "Carbon"], 1):
        book.line(name)
        book.put(str(weight), 300, book.y)
    assert "Hydrogen 1\nHelium 2\nLithium 3" in text_of(book)


def test_ligatures_and_hyphens(draft):
    book = draft(head="")
    for text in [
        "The \ufb01rst \ufb02ow is a well-known case of conser-",
        "vation, and another one is also well-",
        "known.",
    ]:
        book.line(text, "Vera")
    assert "The first flow is a well-known case of conservation, and another one is also well-known." in text_of(book)


@pytest.mark.parametrize("pieces", [["5.1 Falling bodies"], ["5.1 F", "alling ", "bodies"], list("5.1 Falling bodies")])
@pytest.mark.parametrize("by_rows", [False, True])
def test_overprinted_bold_is_read_once(draft, pieces, by_rows):
    book = draft(by_rows=by_rows)
    book.prose()
    book.y -= 30
    for right, up in [(0, 0), (0.3, 0), (0.3, 0.3), (0, 0.3), (0.15, 0.15)]:
        x = 60
        for piece in pieces:
            book.put(piece, x + right, book.y + up, "Helvetica", 14)
            x += pdfmetrics.stringWidth(piece, "Helvetica", 14)
    book.y -= 6
    book.prose()
    assert [(each.number, each.title) for each in book.parse()] == [(None, ""), ("5.1", "Falling bodies")]


def test_small_capitals_stay_whole(draft):
    book = draft(head="")
    x = 60
    for piece, size in [("1.1 S", 16), ("IMPLE ", 12), ("M", 16), ("ACHINES", 12)]:
        book.put(piece, x, 765, "Times-Bold", size)
        x += pdfmetrics.stringWidth(piece, "Times-Bold", size)
    book.prose(4)
    assert book.parse()[0].title == "SIMPLE MACHINES"


@pytest.mark.parametrize("drawn_last", [False, True])
@pytest.mark.parametrize(("capital", "rest", "whole"), [("E", "nergy", "Energy"), ("A", "force", "A force")])
def test_drop_caps_stay_whole(draft, capital, rest, whole, drawn_last):
    book = draft(head="")
    for text in [
        f"{rest} is what this chapter is about, and the",
        "second line stands beside the capital, as",
        "does the third.",
    ]:
        book.line(text, indent=33)
    book.put(capital, 60, book.y, size=44)
    if not drawn_last:
        book.waiting.insert(0, book.waiting.pop())
    book.prose(4)
    assert f"{whole} is what this chapter is about, and the" in text_of(book)


def test_japanese_lines_join_without_a_space(draft):
    book = draft(head="")
    book.line("第1章 運動の法則", "HeiseiMin-W3", 22)
    for _ in range(3):
        book.line("物体に力が働かないとき、その物体は静止し続けるか等速直線運動を続", "HeiseiMin-W3", above=3)
        book.line("ける。これを慣性の法則といい、力学の最も基本的な法則の一つである", "HeiseiMin-W3", above=3)
    [section] = book.parse()
    assert (section.number, section.title) == ("1", "運動の法則")
    assert "運動を続ける。" in section.text


def test_a_page_turned_sideways(draft):
    book = draft(head="")
    book.canvas.transform(0, 0.7, -0.7, 0, 595, 0)
    book.prose(5)
    assert text_of(book).split() == " ".join(book.sentences).split()


def test_unnamed_glyphs_are_read_from_the_font_or_from_known_words():
    assert "func" + name_glyph("\u019f", "Calibri-Bold") + "on" == "function"
    lines = lines_of("Side e\ue023ects", "\ue0b7 The effects are small")
    Prose(lines).mend(lines)
    assert [line.text for line in lines] == ["Side effects", "The effects are small"]


@pytest.mark.parametrize(
    ("text", "number", "title"),
    [
        ("3.2.1 Limits", "3.2.1", "Limits"),
        ("Section 3.2: Limits", "3.2", "Limits"),
        ("Kapitel IV", "IV", ""),
        ("A Short History", None, "A Short History"),
        ("Part of a Whole", None, "Part of a Whole"),
        ("Exercise 3", None, "Exercise 3"),
        ("1984 and After", None, "1984 and After"),
        ("3D Shapes", None, "3D Shapes"),
    ],
)
def test_numbers_are_told_from_titles(text, number, title):
    assert split_number(text)[1:] == (number, title)


def test_a_footnote_and_a_caption_do_not_cut_a_sentence(draft):
    book = draft(head="")
    book.prose(4)
    book.line(
        "A body that is left to itself keeps the speed and the direction that it has, and this habit of all bodies",
        above=6,
    )
    book.line("1 Galileo saw this first, when he rolled balls down one slope and up another.", size=8, above=20)
    book.turn()
    book.line("Figure 2.1 A ball on a level track", "Helvetica", 9, above=100)
    book.line("is called inertia.", above=14)
    book.prose(4)
    [section] = book.parse()
    assert "this habit of all bodies is called inertia.\n1 Galileo saw" in section.text
    assert [section.text[each["offset"] :][:9] for each in section.page_starts[1:]] == [
        "is called",
        "1 Galileo",
        "Figure 2.",
    ]


def test_a_title_whose_first_letter_is_a_picture(draft):
    book = draft(head="")
    book.prose(4)
    book.heading(2, "uestions", size=18)
    book.prose(2)
    assert [(each.title, each.kind) for each in book.parse()][-1] == ("Questions", "exercises")
