import pytest

from prereq.core import lake
from prereq.core.settings.root import Settings
from prereq.learn.placement import place_videos

LIST = {"concepts.csv": "concept\nFraction\n"}
BOOK = [
    ("1", "Numbers", ""),
    ("1.1", "Fractions", "A fraction is a part of a whole. Each fraction has a numerator and a denominator."),
    (None, "Exercises", "Add each fraction to the next fraction."),
    ("2", "Life", "Living things grow."),
    ("2.1", "Photosynthesis", "Green plants make sugar from sunlight, water and carbon dioxide."),
    (None, "Exercises", "Draw a tree."),
]


def columns(rows, *keys):
    return [tuple(row[key] for key in keys) for row in rows]


def test_sections_with_text_become_resources_that_labels_can_name(load):
    labels = "prerequisite,dependent\nscience: 1.1 fractions,2.1 Photosynthesis\n"
    tables = load(LIST | {"resource_labels.csv": labels}, books={"textbooks/science.pdf": BOOK})
    assert columns(tables["resources"], "resource", "position", "chapter", "topic", "page") == [
        ("science: 1.1 Fractions", 1, "Numbers", "Fractions", 2),
        ("science: Numbers / Exercises", 2, "Numbers", "Exercises", 3),
        ("science: 2 Life", 3, "Life", None, 4),
        ("science: 2.1 Photosynthesis", 4, "Life", "Photosynthesis", 5),
        ("science: Life / Exercises", 5, "Life", "Exercises", 6),
    ]
    assert [row["resource"] for row in tables["sections"]] == [None, *(row["resource"] for row in tables["resources"])]
    assert tables["given_labels"][0]["dependent"] == "science: 2.1 Photosynthesis"


def test_the_files_in_a_subfolder_are_one_book_in_natural_order(load):
    books = {f"textbooks/algebra/ch{n}.pdf": [(None, "Summary", f"text {n}")] for n in (10, 2, 1)}
    assert columns(load(LIST, books)["resources"], "resource", "series", "position", "text") == [
        ("algebra: Summary", "algebra", 1, "text 1"),
        ("algebra: Summary (2)", "algebra", 2, "text 2"),
        ("algebra: Summary (3)", "algebra", 3, "text 10"),
    ]


def test_a_listed_row_adds_to_the_section_of_its_name(load):
    listed = {"resources.csv": "resource,subject\nb: 1.1 Fractions,Maths\n"}
    resources = load(LIST | listed, {"textbooks/b.pdf": BOOK[:2]})["resources"]
    assert columns(resources, "kind", "subject", "page") == [("section", "Maths", 2)]


@pytest.mark.parametrize(
    ("file", "title", "series", "position"),
    [
        ("unit 1/03_adding_up.mp4", "adding up", "videos/unit 1", 3),
        ("Lecture 12 - Non-linear maps.mp3", "Non-linear maps", "videos", 12),
        ("1.10-long-division.mp4", "long division", "videos", 1.01),
        ("3D shapes.mp4", "3D shapes", None, None),
        ("2-D shapes.mp4", "2-D shapes", None, None),
    ],
)
def test_a_recording_with_no_catalogue_is_titled_from_its_file(load, file, title, series, position):
    tables = load(LIST, recordings={f"videos/{file}": ["One.", "Two."]})
    assert columns(tables["resources"], "resource", "title", "series", "position", "kind", "text", "minutes") == [
        (file[:-4], title, series, position, "video", "One. Two.", 1)
    ]
    assert columns(tables["transcripts"], "resource", "start") == [(file[:-4], 0), (file[:-4], 30)]


def test_recordings_join_the_catalogue_by_file_then_name_then_title(load):
    catalogue = (
        "resource,title,file,position,subject,grade\n"
        "a,,C:\\course\\videos\\u1\\Intro.MP4,1,Maths,7\nv2,,,2,maths,7.0\nc,Ratios,,1,Maths,8\n"
        "d,,gone.mp4,,,\ne,,intro.mp4,,,\n"
    )
    files = ["videos/u1/intro.mp4", "videos/u2/intro.mp4", "videos/V2.mp4", "videos/04 ratios.mp4"]
    tables = load(LIST | {"resources.csv": catalogue}, recordings={file: ["Hello."] for file in files})
    assert columns(tables["resources"], "resource", "kind", "file", "series") == [
        ("a", "video", files[0], "catalogue/Maths/7"),
        ("v2", "video", files[2], "catalogue/Maths/7"),
        ("c", "video", files[3], "catalogue/Maths/8"),
        ("d", "listed", None, None),
        ("e", "listed", None, None),
        ("u2/intro", "video", files[1], "videos/u2"),
    ]
    assert columns(tables["sheet_problems"], "kind", "row_number") == [("missing_file", 5), ("ambiguous_file", 6)]


def test_rejected_and_silent_recordings_keep_their_names_and_labels(load):
    labels = {"resource_labels.csv": "prerequisite,dependent\na.mp3,a.mp4\n"}
    tables = load(LIST | labels, recordings={"videos/a.mp3": None, "videos/a.mp4": []})
    assert columns(tables["resources"], "resource", "text", "minutes") == [("a", None, None), ("a.mp4", None, None)]
    assert columns(tables["given_labels"], "prerequisite", "dependent") == [("a", "a.mp4")]


def test_a_video_with_no_taxonomy_takes_that_of_the_nearest_section(load):
    recordings = {f"videos/{name}.mp4": ["Leaves turn light into food for the plant."] for name in "ab"}
    tables = load(LIST | {"resources.csv": "resource,chapter\na,Mine\n"}, {"textbooks/science.pdf": BOOK}, recordings)
    place_videos("c", tables.folder, Settings(), tables.folder)
    placed = lake.read(tables.folder, "placements")
    assert columns(placed, "resource", "chapter", "topic") == [("b", "Life", "Photosynthesis")]


def test_concepts_are_proposed_only_where_nothing_names_any(load):
    books = {"textbooks/science.pdf": BOOK}
    proposed = load({}, books)["concepts"]
    assert {row["origin"] for row in proposed} == {"proposed"}
    assert any(row["concept"].lower().startswith("fraction") for row in proposed)
    labelled = load({"concept_labels.csv": "prerequisite,dependent\na,b\n"}, books)
    assert [row["concept"] for row in labelled["concepts"]] == ["a", "b"]


def test_copies_of_a_lecture_are_one_resource_if_they_say_the_same(load):
    said = ["A fraction is a part of a whole, and it has a numerator and a denominator."]
    recordings = {"videos/Week.m4a": said, "videos/Week_1280x720.mp4": said, "videos/Week.mp3": ["A song."]}
    labels = {"resource_labels.csv": "prerequisite,dependent\nWeek_1280x720,Week.mp3\n"}
    tables = load(LIST | labels, recordings=recordings)
    assert columns(tables["resources"], "resource", "file") == [
        ("Week", "videos/Week_1280x720.mp4"),
        ("Week.mp3", "videos/Week.mp3"),
    ]
    assert columns(tables["given_labels"], "prerequisite", "dependent") == [("Week", "Week.mp3")]


def test_a_catalogue_keeps_its_outline_order_and_its_range_of_grades(load):
    tables = load(LIST | {"resources.csv": "resource,position,grade\nb,2.10,10-Sep\na,2.9,9-10\n"})
    assert columns(tables["resources"], "position", "series") == [(2.01, "catalogue/9-10"), (2.009, "catalogue/9-10")]
    assert columns(tables["sheet_problems"], "kind", "row_number") == [("date_as_grade", 2)]


@pytest.mark.parametrize(
    "named",
    [
        {
            "6.S081 Fall 2020 Lecture 4 - Page Tables-f1Hpjty3TT8.en.vtt": ("Page Tables", 4),
            "6.S081 Fall 2020 Lecture 12 - Q&A #2 (COW lab)-o44d---Dk4o.en.vtt": ("Q&A #2 (COW lab)", 12),
            "6.S081 Fall 2020 Lecture 9 - Interrupts.en.srt": ("Interrupts", 9),
            "6.S081 Lecture 17 - Virtual Memory [YNQghIvk0jc].en.vtt": ("Virtual Memory", 17),
        },
        {
            "lecture-21-eigenvalues.srt": ("eigenvalues", 21),
            "lecture-24-markov-matrices.srt": ("markov matrices", 24),
            "lecture-24b-quiz-2-review.srt": ("quiz 2 review", 24.002),
        },
        {"Gates: A Short Course #3.vtt": ("Gates", 3), "Binary: A Short Course #10.vtt": ("Binary", 10)},
        {"1. Sets | CS 10, 2011.srt": ("Sets", 1), "2. Maps | CS 10, 2011.srt": ("Maps", 2)},
        {"Week 1 Part 2.mp4": ("Part 2", 1.002), "Week 1 Part 1.mp4": ("Part 1", 1.001), "Week 2.mp4": ("Week 2", 2)},
    ],
)
def test_the_number_that_varies_among_siblings_is_the_position(load, named):
    tables = load(LIST, recordings={f"videos/{file}": ["Hello."] for file in named})
    assert {row["file"][7:]: (row["title"], round(row["position"], 6)) for row in tables["resources"]} == named
    assert tables.problems == []


@pytest.mark.parametrize("names", [["Sets", "Maps"], ["1 Sets", "1 Maps"], ["1 Sets", "2 Maps", "Review"]])
def test_an_unclear_order_is_reported_unless_the_catalogue_settles_it(load, names):
    recordings = {f"videos/{name}.srt": ["Hello."] for name in names}
    assert load(LIST, recordings=recordings).column("sheet_problems", "kind", "file") == [("unclear_order", "videos")]
    catalogue = "resource,position\n" + "".join(f"{name},{place}\n" for place, name in enumerate(names))
    assert load(LIST | {"resources.csv": catalogue}, recordings=recordings).problems == []


def test_captions_alone_take_the_name_and_the_row_that_their_recording_would(load):
    recordings = {"videos/1 Sets.en.vtt": ["Hello."], "videos/2 Maps.en.vtt": ["Hello."]}
    tables = load(LIST | {"resources.csv": "resource,file\nmaps,2 Maps.mp4\n"}, recordings=recordings)
    assert columns(tables["resources"], "resource", "kind", "file") == [
        ("maps", "video", "videos/2 Maps.en.vtt"),
        ("1 Sets", "video", "videos/1 Sets.en.vtt"),
    ]
