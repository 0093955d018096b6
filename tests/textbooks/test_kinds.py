import pytest

from prereq.ingest.textbooks.front_matter import RawSection
from prereq.ingest.textbooks.kinds import assign_kinds
from prereq.ingest.textbooks.lines import Heading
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


PROSE = ["A force changes the motion of a body, and the change is in the direction of the force."] * 12
QUESTIONS = ["1. Why does the cart stop?", "2. A cart rolls 4 m in 2 s.", "Find its speed."]


def kinds_of(*sections):
    """Each is (level, number, title, lines)."""
    raw = [
        RawSection(Heading(0, 0, page, level, number, title, level == 1 and bool(number)), lines)
        for page, (level, number, title, lines) in enumerate(sections, 1)
    ]
    return assign_kinds(raw)


def kind_in_a_chapter(title, lines):
    return kinds_of((1, "1", "Motion", PROSE), (2, None, title, lines), (2, None, "Speed", PROSE))[1]


@pytest.mark.parametrize(
    ("title", "lines", "kind"),
    [
        ("Over to you", QUESTIONS, "exercises"),
        ("EXERCISE A1.2", PROSE, "exercises"),
        ("ANSWERS/HINTS", ["1. 4 m", "2. No"], "answers"),
        ("Word problems", PROSE, "teaching"),
        ("Word problems", ["1. Solve for the speed.", "2. Prove that it is constant."], "exercises"),
        ("Common doubts", ["1. Why does it stop?", *PROSE[:2], "2. Where does the heat go?", *PROSE[:2]], "teaching"),
        ("The method", ["1. Find the largest key.", "2. Compare it with the root.", "3. Swap them."], "teaching"),
        ("What is a force?", ["• A push or a pull", "• Measured in newtons", "• Can it be seen?"], "teaching"),
        ("Looking back", ["In this chapter we have looked at forces.", *PROSE], "summary"),
        ("Words to know", [f"{letter}ord: what it means" for letter in "abcdefghijklmn"], "glossary"),
        ("Where to go next", [f"Writer, A. (19{year}). A Book. A Press." for year in range(60, 75)], "front_matter"),
    ],
)
def test_the_text_says_what_an_unknown_title_is(title, lines, kind):
    assert kind_in_a_chapter(title, lines) == kind


def test_a_title_that_recurs_over_questions_marks_every_such_box():
    box, odd = (2, None, "Now try these yourself", QUESTIONS), (2, None, "Now try this yourself", ["Roll a cart."])
    lesson = (3, None, "Speed", PROSE)
    found = kinds_of((1, "1", "Motion", PROSE), box, lesson, box, odd, lesson)
    assert found == ["teaching", "exercises", "teaching", "exercises", "exercises", "teaching"]


@pytest.mark.parametrize("title", ["Notes for the Teacher", "Before the lesson"])
def test_a_note_to_teachers_does_not_teach_although_it_bears_the_chapters_number(title):
    note = ["Students find this hard. The teacher may ask students to push a cart."]
    found = kinds_of(
        (2, None, title, []), (3, "4", "Motion", note), (1, "4", "Motion", PROSE), (2, None, "Speed", PROSE)
    )
    assert found == ["front_matter", "front_matter", "teaching", "teaching"]


def test_a_prefaces_subsections_do_not_teach_even_when_numbered():
    found = kinds_of(
        (1, None, "Preface", PROSE[:1]),
        (2, "0.1", "Plan", PROSE[:1]),
        (2, None, "Software", PROSE[:1]),
        (1, "1", "Motion", PROSE),
    )
    assert found == ["front_matter"] * 3 + ["teaching"]


def test_a_caption_is_no_section_however_large(draft):
    book = draft().whole_book()
    book.heading(1, "Fig. A1.1", size=22)
    book.prose(2)
    assert "Fig. A1.1" not in kinds(book)


def test_the_subsections_of_recurring_exercises_are_exercises():
    chapter = [(1, None, "Motion", PROSE), (2, None, "Exercises", QUESTIONS), (3, None, "A heavy cart", PROSE[:2])]
    assert kinds_of(*chapter, *chapter) == ["teaching", "exercises", "exercises"] * 2


def test_a_lead_in_takes_in_the_case_that_it_opens(draft):
    book = draft(bookmarks=True)
    book.heading(1, "Motion", "Chapter 1", size=24)
    book.prose(4)
    for title in ["Two journeys", "A slow cart", "Speed", "Velocity"]:
        book.heading(2, title)
        book.line("Bodies move in many ways. Let us look at a case.") if title == "Two journeys" else book.prose(4)
    assert [each.title for each in book.parse() if each.text] == ["Motion", "Two journeys", "Speed", "Velocity"]
