"""Key steps, readings, chapters as targets, what is known, approved paths only, and what apps rely on."""

import shutil

import pytest

import prereq as package
from api_client import API, TOKEN, edit, start
from made_school import concept_id
from made_shelf import make_shelf
from prereq.core.errors import UserError
from prereq.core.home import Home
from prereq.serve.guide.contents import Contents, Resource
from prereq.serve.server.access import Access

LIMITED = {"Authorization": f"Bearer {Access(TOKEN).approved_token}"}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return make_shelf(tmp_path_factory.mktemp("shelf"))


@pytest.fixture(scope="module")
def guide(home):
    return package.open(home.root)


@pytest.fixture
def shelf(home, tmp_path):
    return Home(shutil.copytree(home.root, tmp_path / "home"))


def titles(rows):
    return [row.title for row in rows]


def test_a_plan_leads_with_key_steps_and_reads_each_section_once(guide, prereq):
    plan = guide.plan("Velocity")
    assert set(titles(plan.key_steps)) == {"Distance", "Speed", "Vector"}  # though the others imply Distance
    assert titles(plan.readings) == ["Counting", "Shares", "Places", "Going fast", "Arrows", "Going somewhere"]
    first = plan.readings[0]
    assert (first.book, first.pages, titles(first.steps)) == ("Science 9 (Grade 9)", "page 1", ["Number", "Sum"])
    assert (plan.status, plan.total_minutes) == ("draft", 30)
    assert "Counting" not in prereq("path", "Velocity")
    assert "Science 9 (Grade 9)\n  1. Counting | page 1 | 5 min\n" in prereq("path", "Velocity", "--all")


def test_a_reading_waits_for_a_later_one_that_it_needs(shelf):
    edit(start(shelf), ("confirm", "Distance", "Ratio"))
    assert titles(package.open(shelf.root).plan("Speed").readings) == ["Counting", "Places", "Shares", "Going fast"]


@pytest.mark.parametrize(
    ("known", "left"),
    [
        ("1 Numbers", ["Distance", "Speed", "Vector"]),
        ("chapter 1 of Science 10", ["Number", "Ratio", "Speed", "Sum"]),
        ("Science 9", ["Vector"]),
        ("class 9", ["Vector"]),
        ("grade 10", []),
        ("up to Places", ["Speed", "Vector"]),
        ("before grade 10 chapter 1", ["Vector"]),
        ("everything up to Vectors", []),
    ],
)
def test_known_takes_a_chapter_a_book_a_grade_or_all_up_to_a_point(guide, known, left):
    assert sorted(titles(guide.path("Velocity", [known])[:-1])) == left


def test_a_chapter_assumes_earlier_sections_each_with_its_reason(guide, prereq):
    answer = guide.assumes("Forces")
    assert (titles(answer.readings)[0], set(titles(answer.readings))) == ("Arrows", {"Arrows", "Going fast", "Places"})
    assert answer.readings[0].reason == "“Vector” is needed for “Velocity”, and is named 9 times."
    assert (sorted(titles(answer.teaches)), answer.untaught) == (["Force", "Velocity"], ["Mass"])
    assert titles(guide.assumes("Forces", ["grade 9"]).readings) == ["Arrows"]
    assert set(titles(guide.assumes("Science 10").readings)) == {"Going fast", "Places"}
    assert "1. Arrows | Science 10 (Grade 10) | page 5 | 5 min\n" in prereq("assumes", "grade 10 chapter 2")


def test_a_lecture_is_asked_for_by_its_number(guide):
    (reading,) = guide.assumes("lecture 3").readings
    assert (reading.title, reading.pages, reading.minutes) == ("Bytes", "1:00-3:00", 2)
    assert titles(guide.path("Page", ["up to lecture 2"])) == ["Page"]


def test_a_doubtful_name_is_not_guessed_and_each_listed_name_is_taken(guide, prereq):
    assert "“book9: chapter 2”, “book10: chapter 2”" in prereq("assumes", "chapter 2", fails=True)
    assert "`assumes`" in prereq("path", "Science 10", fails=True)
    assert "is a concept" in prereq("assumes", "Ratio", fails=True)
    assert all(guide.assumes(part.name).part == part for part in guide.contents())
    assert "book9: chapter 2 | 2 Motion | 2 lessons" in prereq("contents")


def test_a_limited_reader_gets_a_path_only_once_all_of_it_is_approved(shelf):
    client = start(shelf)

    def ask(route, **params):
        return client.get(f"{API}/{route}", params=params, headers=LIMITED)

    edit(client, ("approve", "Sum", "Number"))
    assert ask("path", target="Sum").status_code == 403
    edit(client, ("approve", "Number", ""))
    assert ask("plan", target="Sum").json()["status"] == "approved"
    refused = [
        ask("path", target="Ratio", known="Sum"),
        ask("assumes", part="Forces"),
        ask("why", prerequisite="Sum", dependent="Ratio"),
        ask("evidence", prerequisite=concept_id("Sum"), dependent=concept_id("Ratio")),
    ]
    assert [each.status_code for each in refused] == [403] * 4
    assert [each["item"] for each in ask("next", known="Number").json()] == ["Sum"]
    assert ask("item", name="Ratio").json()["prerequisites"] == []
    assert len(ask("explorer").json()["edges"]) == 1
    assert {ask("history").status_code, client.get("/api/tokens", headers=LIMITED).status_code} == {401}
    with pytest.raises(UserError, match="approved"):
        package.open(shelf.root).approved_only().path("Ratio")


def test_a_long_history_goes_by_post_and_what_is_lost_is_reported(home):
    client, lost = start(home), [f"Retired video {number}" for number in range(3000)]
    answer = client.post(f"{API}/path", json={"target": "Speed", "known": ["Ratio", *lost]}).json()
    assert ([step["item"] for step in answer], answer[-1]["ignored"]) == (["Distance", "Speed"], lost)
    by_get = client.get(f"{API}/path", params={"target": "Speed", "known": ["Ratio"] * 4000 + [concept_id("Gone")]})
    assert by_get.json()[-1]["ignored"] == [concept_id("Gone")]
    assert client.get(f"{API}/path", params={"target": "Speed", "known": "Rato"}).status_code == 404
    assert client.post(f"{API}/next", json={"knwon": []}).status_code == 422


def test_a_dropped_video_is_reported_by_its_name(shelf, prereq):
    edit(start(shelf), ("drop", "v1"))
    assert "so ignored: “Ones and zeros”." in prereq("path", "Page", "--known", "Ones and zeros", at=shelf)


def test_health_names_the_release_and_an_etag_lasts_until_the_answer_changes(shelf):
    client = start(shelf)
    assert client.get("/health").json()["release"] == "r1"
    tag = {"If-None-Match": client.get(f"{API}/path?target=Speed").headers["ETag"]}
    edit(client, ("deny", "Bit", "Byte"))
    assert client.get(f"{API}/path?target=Speed", headers=tag).status_code == 304
    edit(client, ("deny", "Ratio", "Speed"))
    assert client.get(f"{API}/path?target=Speed", headers=tag).status_code == 200


def test_a_limited_reader_is_told_nothing_of_a_draft_between_two_open_items(shelf):
    client, pair = start(shelf), {"prerequisite": "Number", "dependent": "Sum"}
    edit(client, ("assume", "Number"), ("deny", "Number", "Sum"), ("approve", "Sum", ""))
    assert client.get(f"{API}/why", params=pair).json()["notes"]
    assert client.get(f"{API}/why", params=pair, headers=LIMITED).json()["notes"] == []


def test_a_folder_for_each_week_is_a_chapter_and_another_course_stays_apart():
    folders = ["videos/Physics 101/Week 1", "videos/Physics 101/Week 2", "videos/Physics 102", "videos/18.06"]
    contents = Contents(
        Resource(str(order), "video", folder, *[None] * 6, 1, order) for order, folder in enumerate(folders)
    )
    assert [contents.before(str(order)) for order in range(4)] == [[], ["0"], [], []]
    assert [part.resources for part in contents.matches("week 2")] == [["1"]]
