import pytest

from prereq.core.settings.parser_options import Options
from prereq.ingest.textbooks.sections import parse_book


def found(sections):
    return [(each.level, each.title, each.page) for each in sections if each.title]


@pytest.mark.parametrize("numbered", [True, False])
@pytest.mark.parametrize(
    "layout",
    [
        {"columns": 1},
        {"columns": 2, "unit_size": True},
        {"columns": 2, "by_rows": True},
        {"columns": 3, "by_rows": True},
    ],
    ids=["one column", "font size 1", "drawn by rows", "three columns"],
)
def test_a_school_chapter_with_no_outline(draft, layout, numbered):
    book = draft(**layout).school_chapter(numbered)
    sections = book.parse()
    assert found(sections) == book.headings
    assert {each.chapter for each in sections} == {"Laws of Motion"}
    assert sections[0].number == "5"
    text = " ".join(each.text for each in sections).replace("\n", " ")
    places = [text.index(sentence) for sentence in book.sentences]
    assert places == sorted(places)


def test_fonts_that_a_print_driver_has_renamed(draft):
    book = draft(pageCompression=0).school_chapter(numbered=False)
    content = book.save().read_bytes()
    for index, name in enumerate([b"/Times-Roman", b"/Times-BoldItalic", b"/Times-Bold", b"/Helvetica-Bold"], 1):
        content = content.replace(name, (b"/CIDFont+F%d" % index).ljust(len(name)))
    book.path.write_bytes(content)
    assert found(parse_book(book.path, Options())) == book.headings


def test_large_boxes_do_not_outrank_numbered_sections(draft):
    book = draft()
    book.heading(1, "Motion", "Chapter 1", size=24)
    for index, title in enumerate(["Speed", "Velocity", "Acceleration"], 1):
        book.prose()
        book.heading(2, title, f"1.{index}")
        book.prose()
        book.heading(3, "In Everyday Life", size=16)
    book.prose()
    assert found(book.parse()) == book.headings


def test_rows_carry_numbers_taxonomy_and_pages(draft):
    book = draft().whole_book()
    sections = book.parse()
    assert found(sections) == book.headings
    assert [each.position for each in sections] == list(range(1, 13))
    row = sections[6]
    assert (row.number, row.chapter, row.section, row.subsection) == ("2.2", "Fractions", "Rules for fractions", None)
    assert any(each.last_page > each.page for each in sections)


def test_a_cover_takes_no_level(draft):
    book = draft()
    book.line("School Mathematics", "Helvetica-Bold", 34, above=200)
    book.turn()
    assert found(book.whole_book().parse())[-12:] == book.headings


def test_a_good_outline_is_used_even_where_headings_look_like_text(draft):
    book = draft(bookmarks=True)
    for title in ["Cells", "Tissues", "Organs"]:
        book.heading(1, title, font="Times-Roman", size=10.5, above=0)
        book.prose(5)
    assert found(book.parse()) == book.headings


def test_an_outline_of_file_names_is_ignored(draft):
    book = draft()
    for index in range(5):
        book.canvas.bookmarkPage(str(index))
        book.canvas.addOutlineEntry(f"scan_final{index}.pdf", str(index))
    assert found(book.whole_book().parse()) == book.headings


def test_a_label_line_in_a_language_that_is_not_listed(draft):
    book = draft()
    for index, title in enumerate(["Luvut", "Murtoluvut", "Liike"], 1):
        book.line(f"Luku {index}", "Helvetica-Bold", 18)
        book.heading(1, title, size=24)
        book.prose(14)
        book.turn()
    assert [(each.number, each.title) for each in book.parse()] == [("1", "Luvut"), ("2", "Murtoluvut"), ("3", "Liike")]


def test_the_text_under_a_byline_belongs_to_the_title(draft):
    book = draft(bookmarks=True)
    for title in ["Cells", "Tissues", "Organs", "Plants", "Animals"]:
        book.heading(1, title, size=22)
        book.heading(2, "Ann Author", size=10.5)
        book.prose(3)
        book.turn()
    sections = book.parse()
    assert [each.title for each in sections if each.text] == ["Cells", "Tissues", "Organs", "Plants", "Animals"]
    assert {each.section for each in sections} == {None}


def test_a_book_without_headings_is_one_untitled_section(draft):
    book = draft(head="")
    book.prose(3)
    [section] = book.parse()
    assert (section.title, section.chapter, section.text.count("\n")) == ("", None, 2)


def test_a_heading_in_small_capitals_is_whole_over_three_lines(draft):
    book = draft()
    book.heading(1, "Motion", "Chapter 1", size=24)
    for index in range(1, 4):
        book.prose(3)
        book.mixed((f"1.{index} T", "Times-Bold", 15), ("HE MOTION OF BODIES UNDER THE", "Times-Bold", 11), above=18)
        book.line("INFLUENCE OF A FORCE AND", "Times-Bold", 11, above=5, indent=26)
        book.line("OF FRICTION", "Times-Bold", 11, above=5, indent=26)
        book.y -= 6
    book.prose(3)
    whole = "THE MOTION OF BODIES UNDER THE INFLUENCE OF A FORCE AND OF FRICTION"
    assert [each.title for each in book.parse()] == ["Motion", whole, whole, whole]
