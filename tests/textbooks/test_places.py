"""Where things are: printed page numbers, the pages of a section's text, and its emphasised words."""

from pathlib import Path

import pytest
import reportlab
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

FONTS = Path(reportlab.__file__).parent / "fonts"


def emphasised(sections):
    return [(each.text[found["start"] : found["end"]], found["style"]) for each in sections for found in each.emphasis]


def test_a_chapter_in_its_own_file_has_the_books_page_numbers(draft):
    book = draft().whole_book()
    sections = book.parse()
    assert all(each.printed_page == str(each.page + 40) for each in sections)
    assert all(each.printed_last_page == str(each.last_page + 40) for each in sections)
    long = next(each for each in sections if each.last_page > each.page)
    first, second = long.page_starts
    assert (first["offset"], second["page"], second["printed_page"]) == (0, long.page + 1, str(long.page + 41))
    assert long.text[second["offset"] - 1] in " \n"


@pytest.mark.parametrize(
    "printed",
    [
        ["i", "ii", "iii", "iv", "1", "2", "3", "4", "5"],
        ["A-1", "A-2", "A-3", "A-4", "A-5", "B-1", "B-2", "B-3", "B-4"],
        [None] * 9,
    ],
)
def test_pages_that_show_no_number_are_counted(draft, printed):
    book = draft(head="")
    for page, label in enumerate(printed):
        book.prose(3)
        if label and page not in (0, 4):
            book.put(label, 290, 40)
        book.put("Edition of 2031", 60, 25, size=8)
        book.turn()
    [section] = book.parse()
    expected = printed if printed[0] != "A-1" else [*printed[:4], "A-5", *printed[5:]]
    assert [each["printed_page"] for each in section.page_starts] == expected


def test_bold_italic_and_a_font_for_terms(draft):
    book = draft(head="")
    book.prose(3)
    book.mixed("A push that acts for a short time on a body that is free to move gives it an ", ("im-", "Times-Bold"))
    book.mixed(
        ("pulse", "Times-Bold"), ", and we call the product of mass and velocity ", ("momentum", "Times-Italic"), "."
    )
    book.mixed("Its symbol is ", ("p", "Times-Italic"), ", a program calls it ", ("mom", "Courier"), " and it is kept.")
    book.mixed("The ability of a body to do some work is its ", ("energy", "Helvetica"), ", as we shall see.")
    assert emphasised(book.parse()) == [("impulse", "bold"), ("momentum", "italic"), ("energy", "font")]


def test_fonts_that_share_one_name_are_told_by_their_shapes(draft):
    for name, file in {"Plain": "Vera.ttf", "Heavy": "VeraBd.ttf", "Leaning": "VeraIt.ttf"}.items():
        pdfmetrics.registerFont(TTFont(name, FONTS / file))
    book = draft(head="", pageCompression=0)
    for _ in range(4):
        book.line("Nothing in this line stands out from the lines around it.", "Plain")
    book.mixed(
        ("We measure ", "Plain"),
        ("length", "Heavy"),
        (" with a ruler, and ", "Plain"),
        ("time", "Leaning"),
        (" with a clock.", "Plain"),
    )
    content = book.save().read_bytes()
    for name in (b"Roman", b"Bold", b"Oblique"):
        content = content.replace(b"BitstreamVeraSans-" + name, b"Family".ljust(18 + len(name)))
    book.path.write_bytes(content)
    book.save = lambda: book.path
    assert emphasised(book.parse()) == [("length", "bold"), ("time", "italic")]


def numbered(draft, printed, form="{}"):
    book = draft(head="")
    for label in printed:
        book.prose(2)
        if label:
            book.put(form.format(label), 290, 40)
        book.turn()
    return book


@pytest.mark.parametrize("form", ["{}", "Page {}", "- {} -"])
@pytest.mark.parametrize(
    "printed",
    [
        "101,102,103,104,A1,A2,A3",
        "1-1,1-2,1-3,2-1,2-2,3-1,4-1,4-2,4-3",
        "1.1,1.2,1.3,2.1,2.2,2.3,3.1",
        "1 - 1,1 - 2,1 - 3,2 - 1,2 - 2,2 - 3",
        "7,8,9,,10,11,12",
        "7,8,9,10,,,",
        "7,8,9,40,41,60,61,62",
    ],
)
def test_page_numbers_are_as_printed_and_none_is_invented(draft, printed, form):
    book = numbered(draft, printed.split(","), form)
    [section] = book.parse()
    assert [each["printed_page"] or "" for each in section.page_starts] == printed.split(",")
    assert section.text.split() == " ".join(book.sentences).split()


def test_a_number_in_an_unknown_form_is_not_counted(draft):
    [section] = numbered(draft, ["7", "8", "9", "9a"]).parse()
    assert [each["printed_page"] for each in section.page_starts] == ["7", "8", "9", None]


@pytest.mark.parametrize(
    ("printed", "expected"), [([""] * 4, ["171", "172", "173", "174"]), (["5", "6", "7", ""], ["5", "6", "7", "8"])]
)
def test_the_files_labels_count_unless_the_pages_say_otherwise(draft, printed, expected):
    book = numbered(draft, printed)
    book.canvas.addPageLabel(0, start=171, style="ARABIC")
    [section] = book.parse()
    assert [each["printed_page"] for each in section.page_starts] == expected
