"""Accidents, faults and their mending, through every step on real dbt and Great Expectations."""

import shutil

import pytest
from reportlab.pdfgen.canvas import Canvas

from homes import copy, live, night, prereq, query, run_from, write
from prereq.core import manifest, run_report
from prereq.core.errors import UserError
from prereq.core.home import Home
from prereq.core.settings.root import Settings
from prereq.ingest.textbooks import step
from prereq.publish.releases.switch import roll_back
from prereq.steps import pretrained
from prereq.steps.apply_reviews import apply_reviews
from prereq.steps.gate import gate
from prereq.steps.publish_release import publish_release
from prereq.steps.read_collection import read_collection
from prereq.steps.run import Run
from prereq.steps.survey import survey, survey_again

HEADER = "prerequisite,dependent\n"
LABELS = "".join(f"idea {n},idea {n + 1}\n" for n in range(11))
CONCEPTS = "concept\n" + "".join(f"idea {n}\n" for n in range(12))
WITH_SHEETS = ("cut", "emptied", "swapped", "missing", "edited", "broken")
WITH_BOOKS = {"one book": "a", "three books": "abc", "fewer books": "ab"}


def write_book(file):
    file.parent.mkdir(parents=True, exist_ok=True)
    book = Canvas(str(file))
    for page in range(3):
        book.setFont("Helvetica-Bold", 18)
        book.drawString(72, 760, f"{page + 1} Idea {page} in {file.stem}")
        book.setFont("Helvetica", 11)
        for line in range(30):
            words = " ".join(["plain", "short", "useful", "simple"][(line + page + n) % 4] for n in range(line % 3 + 4))
            book.drawString(72, 730 - 14 * line, f"The idea {page} of book {file.stem} is taught in {words} words.")
        book.showPage()
    book.save()


def outcomes(root):
    return {one.name: one for one in run_report.recent(Home(root))[0].collections}


def graph(root, *names):
    return query(root, "from edges where list_contains(?, collection) order by all", list(names))


@pytest.fixture(scope="module")
def good(tmp_path_factory):
    root = tmp_path_factory.mktemp("good")
    write(root / "prereq.toml", 'models = ["rules"]\n')
    for name in [*WITH_SHEETS, *WITH_BOOKS]:
        write(root / "sources/collections" / name / "concepts.csv", CONCEPTS)
        write(root / "sources/collections" / name / "concept_labels.csv", HEADER + LABELS)
        for stem in WITH_BOOKS.get(name, ""):
            write_book(root / "sources/collections" / name / f"textbooks/{stem}.pdf")
    write(root / "sources/clickstream/clickstream-enwiki-2020-01.tsv", "idea_1\tidea_2\tlink\t50\n")
    assert night(root).failures.all() == []
    return root


@pytest.fixture(scope="module")
def spoilt(good, tmp_path_factory):
    root = copy(good, tmp_path_factory.mktemp("spoilt") / "home")
    folder = root / "sources/collections"
    write(folder / "cut/concepts.csv", "concept\nidea 0\nidea 1\nidea 2\n")
    write(folder / "emptied/concept_labels.csv", HEADER)
    write(folder / "swapped/concept_labels.csv", "dependent,prerequisite\n" + LABELS)
    write(folder / "edited/concept_labels.csv", HEADER + LABELS.replace("idea 10,idea 11", "idea 0,idea 11"))
    write(folder / "broken/concept_labels.csv", "prerequisite,dependent,label\nidea 0,idea 1,perhaps\n")
    shutil.rmtree(folder / "missing")
    for book in (folder / "one book/textbooks/a.pdf", folder / "three books/textbooks/a.pdf"):
        book.write_bytes(book.read_bytes()[: book.stat().st_size // 2])
    (folder / "fewer books/textbooks/a.pdf").unlink()
    return root, night(root)


HELD = {
    "cut": "lose 9 of 12 listed concepts",
    "emptied": "lose 11 of 11 concept labels",
    "swapped": "reverse or deny 11 of 11 labels",
    "missing": "lose 12 concepts, 0 resources and 11 edges",
    "one book": "lose the text of textbooks/a.pdf",
}


def test_accidents_are_held_back_and_status_says_what_would_be_lost(good, spoilt):
    root, run = spoilt
    assert graph(root, *HELD, "broken") == graph(good, *HELD, "broken")
    assert {failure.subject for failure in run.failures.all()} == {*HELD, "broken"}
    assert not any(failure.is_transient for failure in run.failures.all())
    said = {
        line.split(":")[0].split("  ")[-1].strip(): line
        for line in prereq(root, "status", status=2).stdout.splitlines()
    }
    for name, loss in HELD.items():
        assert loss in said[name]
        assert outcomes(root)[name].outcome == "held back"
    assert outcomes(root)["broken"].outcome == "failed"


def test_ordinary_edits_go_live_beside_them_and_are_reported(spoilt):
    root, _ = spoilt
    edited = outcomes(root)["edited"]
    assert (edited.outcome, edited.edges_gained, edited.edges_lost) == ("rebuilt", 1, 1)
    assert edited.reason == "Changed: concept_labels.csv."
    assert query(root, "select distinct file from sections where collection = 'fewer books'") == [("textbooks/b.pdf",)]


def test_a_file_that_was_spoilt_keeps_its_last_good_content(good, spoilt):
    texts = "select file, text from sections where collection = 'three books' order by all"
    assert query(spoilt[0], texts) == query(good, texts)
    ((reason,),) = query(spoilt[0], "select reason from source_files where path like '%three books%a.pdf'")
    assert "last good content is kept" in reason


def test_empty_sources_lose_nothing_and_let_no_held_change_through(good, spoilt, tmp_path):
    root = copy(spoilt[0], tmp_path / "home")
    before = graph(root, *WITH_SHEETS)
    (root / "sources").rename(root / "unmounted")
    (root / "sources").mkdir()
    assert len(night(root).failures.all()) == len([*WITH_SHEETS, *WITH_BOOKS, "the dump"])
    assert query(root, "select count(*) from clickstream") == [(1,)]
    (root / "unmounted").replace(root / "sources")
    assert {failure.subject for failure in night(root).failures.all()} == {*HELD, "broken"}
    assert graph(root, *WITH_SHEETS) == before


def test_accept_publishes_what_was_held_back_once(spoilt, tmp_path):
    root = copy(spoilt[0], tmp_path / "home")
    said = prereq(root, "run", "--accept", status=1).stderr
    assert "broken: concept_labels.csv: row 2" in said
    assert list(manifest.live(Home(root)).problems) == ["broken"]
    assert outcomes(root)["missing"].outcome == "removed"
    assert query(root, "from edges where (collection, prerequisite, dependent) = ('swapped', 'idea 1', 'idea 0')")
    shutil.rmtree(root / "sources/collections/cut")
    assert {failure.subject for failure in night(root).failures.all()} == {"broken", "cut"}


def test_a_task_that_is_cleared_after_a_mend_sees_the_mend(good, tmp_path):
    root = copy(good, tmp_path / "home")
    sheet = root / "sources/collections/edited/concept_labels.csv"
    write(sheet, "prerequisite,dependent,label\nidea 0,idea 1,perhaps\n")
    run = night(root)
    write(sheet, HEADER + LABELS)
    run = survey_again(Run.open(Home(root), run.id, "another step"))
    assert run_from(read_collection, run)
    assert run.failures.all() == []
    assert manifest.live(Home(root)).problems == {}


def test_a_release_records_its_pretrained_models(good):
    assert manifest.live(Home(good)).pretrained == pretrained.revisions(Settings()) != {}


def test_a_cleared_task_does_no_earlier_tasks_work(good, tmp_path):
    root = copy(good, tmp_path / "home")
    sheet = root / "sources/collections/emptied/concept_labels.csv"
    write(sheet, HEADER)
    run = night(root)
    write(sheet, HEADER + LABELS + "idea 0,idea 5\n")
    made = set(root.glob("cache/*/*"))
    gate(run)
    assert "held back" in run.failures.reason("emptied")
    run = survey_again(run)
    run_from(apply_reviews, run)
    assert "its sources have changed since" in run.failures.reason("emptied")
    assert set(root.glob("cache/*/*")) == made


def test_a_folder_that_is_gone_stays_live_when_the_gate_did_not_run(good, tmp_path):
    root = copy(good, tmp_path / "home")
    shutil.rmtree(root / "sources/collections/missing")
    publish_release(Run.open(Home(root), survey(Home(root), accept=False), "publish"))
    assert graph(root, "missing") == graph(good, "missing")


def test_a_passing_fault_is_tried_again(good, tmp_path, monkeypatch):
    def busy(*_, **__):
        raise ChildProcessError("It was not read within the limit.")

    root = copy(good, tmp_path / "home")
    write_book(root / "sources/collections/one book/textbooks/new.pdf")
    with monkeypatch.context() as patch:
        patch.setattr(step, "parse_to", busy)
        (failure,) = night(root).failures.all()
    assert failure.is_transient
    assert night(root).failures.all() == []
    assert query(root, "from sections where file = 'textbooks/new.pdf'")
    assert night(root) is None


def test_a_lock_file_or_a_note_does_not_undo_a_rollback(spoilt, tmp_path):
    root = copy(spoilt[0], tmp_path / "home")
    night(root)  # the home has moved
    roll_back(Home(root), manifest.release_folders(Home(root))[0].name)
    before = live(root)
    write(root / "sources/collections/cut/~$concepts.xlsx", "")
    write(root / "sources/collections/cut/notes.docx", "")
    with pytest.raises(UserError, match="could not be brought up to date"):
        night(root)
    assert live(root) == before


def test_clearing_an_old_task_neither_undoes_a_rollback_nor_accepts_a_later_accident(good, tmp_path):
    root = copy(good, tmp_path / "home")
    write(root / "sources/collections/edited/concept_labels.csv", HEADER + LABELS + "idea 0,idea 5\n")
    run = night(root, accept=True)
    before = roll_back(Home(root), None)
    assert not publish_release(Run.open(Home(root), run.id, "every step"))
    assert not run_from(read_collection, survey_again(Run.open(Home(root), run.id, "every step")))
    assert live(root) == before
    shutil.rmtree(root / "sources/collections/missing")
    run_from(read_collection, survey_again(Run.open(Home(root), run.id, "every step")))
    assert outcomes(root)["missing"].outcome == "held back"
