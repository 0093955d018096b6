import pytest

from prereq.ingest.textbooks.titles import kind_of_title

BLUE = (0, 0.55, 0.85)


def kinds(book):
    return {each.title: each.kind for each in book.parse()}


def numbered_items(book, count=4, **style):
    for index in range(1, count + 1):
        book.line(f"{index}. How far does the cart of number {index} roll in a minute?", **style)


def front_matter(book):
    book.line("School Mathematics", "Helvetica-Bold", 34, above=200)
    book.turn()
    for title in ["Foreword", "Our Pledge", "Preface"]:
        book.heading(1, title, size=22)
        book.prose(2)
        book.turn()
    return book


@pytest.mark.parametrize("bookmarks", [False, True])
def test_each_part_of_a_book_has_its_kind(draft, bookmarks):
    book = front_matter(draft(bookmarks=bookmarks))
    book.whole_book(["Numbers", "Solutions", "Motion"])
    book.heading(1, "Answers to Selected Exercises", size=22)
    book.heading(2, "For motion")
    numbered_items(book)
    book.turn()
    book.heading(1, "Glossary", size=22)
    book.prose(1)
    book.turn()
    book.heading(1, "Index", size=22)
    for word, page in zip(["acid", "base", "cart", "dye"], [9, 3, 7, 2], strict=True):
        book.line(f"{word}, {page}")
    found = kinds(book)
    assert {found[title] for title in ["Foreword", "Our Pledge", "Preface"]} == {"front_matter"}
    assert {found[title] for title in ["Numbers", "Solutions", "Uses of solutions", "Uses of motion"]} == {"teaching"}
    assert [found[title] for title in ["For motion", "Glossary", "Index"]] == ["answers", "glossary", "index"]


@pytest.mark.parametrize("title", ["Solutions: Their Properties", "References: Borrowing", "Copyright", "Credits"])
def test_a_chapter_teaches_although_its_title_could_close_a_book(draft, title):
    assert set(kinds(draft().whole_book(["Numbers", title, "Motion"])).values()) == {"teaching"}


def test_a_whole_file_can_be_front_matter(draft):
    book = front_matter(draft())
    book.heading(1, "The Cover", size=22)
    book.prose(1)
    assert set(kinds(book).values()) == {"front_matter"}


def test_a_whole_file_can_be_answers(draft):
    book = draft()
    book.heading(1, "ANSWERS", size=22)
    for chapter in range(1, 5):
        book.heading(2, f"Chapter {chapter}")
        numbered_items(book, 20)
    assert set(kinds(book).values()) == {"answers"}


def test_a_book_with_no_numbers_teaches_after_its_preface(draft):
    book = draft()
    for title in ["Preface", "Cells", "Tissues", "Organs", "Plants", "Bibliography"]:
        book.heading(1, title, size=22)
        book.prose(8)
        book.turn()
    assert list(kinds(book).values()) == ["front_matter", *["teaching"] * 4, "front_matter"]


@pytest.mark.parametrize("bookmarks", [False, True])
def test_a_summary_in_modest_type_is_set_apart(draft, bookmarks):
    book = draft(bookmarks=bookmarks)
    book.heading(1, "Motion", "Chapter 1", size=24)
    for index, title in enumerate(["Speed", "Velocity", "Acceleration"], 1):
        book.heading(2, title, f"1.{index}")
        book.prose(4)
    book.line("SUMMARY", "Times-Bold", above=14, indent=200)
    book.line("Speed is distance over time, and velocity is speed with a direction.", size=9, above=6)
    *_, section, summary = book.parse()
    assert (section.kind, summary.kind) == ("teaching", "summary")
    assert summary.text.startswith("Speed is distance")


def test_a_section_goes_on_after_a_box_of_questions(draft):
    book = draft()
    book.heading(1, "Motion", "Chapter 1", size=24)
    for index, title in enumerate(["Speed", "Velocity", "Acceleration"], 1):
        book.heading(2, title, f"1.{index}")
        book.prose(2)
        book.heading(3, "Questions", size=16)
        numbered_items(book, 2, font="Times-Italic", colour=BLUE)
        book.prose(2)
    sections = book.parse()
    teaching = " ".join(each.text for each in sections if each.kind == "teaching").split()
    assert teaching == " ".join(book.sentences).split()
    assert [each.text.count("?") for each in sections if each.kind == "exercises"] == [2, 2, 2]


def test_boxes_and_tables_stay_inside_their_section(draft):
    book = draft()
    book.heading(1, "Motion", "Chapter 1", size=24)
    for index, title in enumerate(["Speed", "Velocity", "Acceleration"], 1):
        book.heading(2, title, f"1.{index}")
        book.prose(3)
        book.heading(3, "Solution", size=11)
        book.prose(1)
        book.heading(3, f"A life in science, part {'ABC'[index - 1]}", size=12)
        for _ in range(3):
            book.line(book.sentence(), "Helvetica", 9)
        book.prose(1)
        book.line("Quantity", "Helvetica-Bold", 12, above=14)
        for column, name in enumerate(["Symbol", "Unit"], 1):
            book.put(name, book.x + 150 * column, book.y, "Helvetica-Bold", 12)
        book.prose(1)
    sections = book.parse()
    assert [each.title for each in sections] == ["Motion", "Speed", "Velocity", "Acceleration"]
    assert all(words in sections[1].text for words in ["Solution", "A life in science", "Quantity Symbol Unit"])


@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("Chapter Summary", "summary"),
        ("Summary statistics", None),
        ("Review Questions", "exercises"),
        ("EXERCISES 3.2", "exercises"),
        ("Word problems", None),
        ("Index of refraction", None),
        ("Key Terms", "glossary"),
        ("Solutions of triangles", None),
        ("Übungsaufgaben", "exercises"),
    ],
)
def test_only_a_whole_title_gives_a_kind(title, kind):
    assert kind_of_title(title) == kind
