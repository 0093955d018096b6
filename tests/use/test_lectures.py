"""A course of captions alone, from its files to "watch these first"."""

import json
from functools import partial

import pytest
from click.testing import CliRunner

import prereq
from api_client import API, EDITOR, start
from homes import NEVER, SCHOOL, copy, night, query, write
from prereq.cli import main
from prereq.core.home import Home

pytestmark = pytest.mark.slow

TOPICS = {
    "CS1 Lecture 9 - Memory-f1Hpjty3TT8": ["a page holds bytes", "a page table maps each page", "a cache keeps copies"],
    "CS1 Lecture 10 - Traps-KSYO-gTZo0A": ["a fault comes when the page table lacks a page", "an interrupt stops it"],
}
SHEETS = {
    "concepts.csv": "concept\nPage\nPage table\nCache\nFault\nInterrupt\n",
    "reviews/a.csv": "action,item,to\napprove,Page,\napprove,Page table,Page\napprove,Fault,Page table\n",
    "resource_labels.csv": "prerequisite,dependent\nMemory,Traps\n",
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """Each topic takes five minutes."""
    root = tmp_path_factory.mktemp("course")
    write(root / "prereq.toml", f'{NEVER}models = ["combined"]\n')
    for file, text in SHEETS.items():
        write(root / SCHOOL / file, text)
    for name, topics in TOPICS.items():
        said = enumerate(topic for topic in topics for _ in range(10))
        cues = (
            f"{n // 2}:{n % 2 * 30:02}.0 --> {(n + 1) // 2}:{(n + 1) % 2 * 30:02}.0\n{text} {n}" for n, text in said
        )
        write(root / SCHOOL / f"videos/{name}.en.vtt", "WEBVTT\n\n" + "\n\n".join(cues))
        write(root / SCHOOL / f"videos/{name}.info.json", json.dumps({"webpage_url": f"https://youtu.be/{name[-11:]}"}))
    night(root)
    return root


def times(lessons):
    return [(each["item"], each["resource_title"], each["start"], each["end"]) for each in lessons]


def test_a_video_lists_what_it_teaches_and_what_to_watch_first(course):
    video = start(Home(course)).get(f"{API}/item", params={"name": "Traps"}).json()
    assert times(video["teaches"]) == [("Fault", "Traps", 0, 300), ("Interrupt", "Traps", 300, 600)]
    assert [row[:3] for row in times(video["assumes"])] == [("Page", "Memory", 0), ("Page table", "Memory", 300)]
    assert video["assumes"][1]["url"] == "https://youtu.be/f1Hpjty3TT8?t=300"
    shown = CliRunner().invoke(main, ["show", "Traps", "--home", str(course)]).output
    assert "Watch these first (10 min):\n1. Page\n" in shown
    assert "  Interrupt | 5:00-10:00 | https://youtu.be/KSYO-gTZo0A?t=300\n" in shown
    [edge] = prereq.open(course).why("Memory", "Traps").chain
    assert any(reason.startswith("It assumes") and "“Page table” (5:00-10:00)" in reason for reason in edge.reasons)


def test_a_path_counts_each_minute_of_its_passages_once(course):
    steps = prereq.open(course).path("Fault")
    assert [step.item for step in steps] == ["Page", "Page table", "Fault"]
    assert (sum(step.minutes for step in steps), steps[-1].total_minutes) == (20, 15)
    in_sql = query(course, "select total_minutes from learning_path('school', 'concept', 'Fault', [])")
    assert [total for (total,) in in_sql] == pytest.approx([step.total_minutes for step in steps])


def test_a_pinned_second_is_the_same_at_once_and_after_the_next_run(course, tmp_path):
    home = copy(course, tmp_path / "home")
    client = start(Home(home))

    def pin(**place):
        change = {"action": "pin", "item": "Page table", "to": "Memory"} | place
        return client.post(f"{API}/edits", json={"corrections": [change]}, headers=EDITOR)

    assert "ends at 15:00" in pin(start="16:00").json()["detail"]
    assert pin(start="11:05").status_code == 201
    assumed = partial(client.get, f"{API}/item", params={"name": "Traps"})
    at_once = assumed().json()["assumes"]
    assert times(at_once)[1] == ("Page table", "Memory", 665, 900)
    night(home)
    assert query(home, "select start from lessons where item = 'Page table' and rank = 1") == [(665,)]
    assert assumed().json()["assumes"] == at_once


def test_captions_alone_open_as_a_page_with_an_anchor_at_each_second(course):
    assert (
        '<p dir="auto" id="t=300"><small>5:00</small> a page table'
        in start(Home(course)).get(f"{API}/lessons/Memory").text
    )
