"""A language model within whole runs."""

import shutil

from homes import night, prereq, query, write
from made_course import asked_about, teacher

PICKS = "select prerequisite, dependent, quotation from model_labels where label = 1 order by all"


def ideas(home, count, settings=""):
    rows = "".join(f"Idea {n},It extends idea {n // 2}.\n" for n in range(count))
    write(home / "sources/collections/ideas/concepts.csv", f"concept,description\n{rows}")
    write(home / "prereq.toml", f'models = ["rules"]\n{settings}')


def test_an_outage_then_answers_then_a_rebuild(server, tmp_path, monkeypatch):
    monkeypatch.setenv("PREREQ_LANGUAGE_MODEL_KEY", "s3cret")
    ideas(tmp_path, 12, f'[language_model]\nmodel = "m"\nurl = "{server.url}"\n')
    write(tmp_path / "sources/collections/ideas/reviews/r.csv", "prerequisite,dependent,verdict\nIdea 2,Idea 4,no\n")
    server.answer = lambda *_: (401, {"error": "s3cret is wrong"})
    assert night(tmp_path).failures.all() == []
    assert "12 questions to the language model are unanswered" in prereq(tmp_path, "status", status=1).stdout

    server.answer = server.teacher
    night(tmp_path)
    assert ("Idea 3", "Idea 7", "It extends idea 3.") in query(tmp_path, PICKS)
    assert query(tmp_path, "select count(*) from labels where origin = 'given' and label = 1") == [(0,)]
    edges = {(f"Idea {n // 2}", f"Idea {n}") for n in range(1, 12)} - {("Idea 2", "Idea 4")}
    assert set(query(tmp_path, "select prerequisite, dependent from edges")) == edges
    assert night(tmp_path) is None

    before, asked = query(tmp_path, PICKS), len(server.bodies)
    assert not [file for file in tmp_path.rglob("*") if file.is_file() and b"s3cret" in file.read_bytes()]
    for made in ("cache", "releases"):
        shutil.rmtree(tmp_path / made)
    night(tmp_path)
    assert (query(tmp_path, PICKS), len(server.bodies)) == (before, asked)


def test_a_chat_window_needs_no_setting(tmp_path):
    ideas(tmp_path, 12)
    night(tmp_path)
    prereq(tmp_path, "ask", "--write", tmp_path / "questions.txt")
    question = (tmp_path / "questions.txt").read_text()
    assert asked_about(question) == list(range(12))
    (tmp_path / "reply.txt").write_text(teacher(question, lambda n: f"idea {n // 3}").replace("<-", "←"), "utf-16")
    assert "Answers kept: 12." in prereq(tmp_path, "ask", "--read", tmp_path / "reply.txt").stdout
    night(tmp_path)
    assert {row[:2] for row in query(tmp_path, PICKS)} == {(f"Idea {n // 3}", f"Idea {n}") for n in range(1, 12)}
    assert night(tmp_path) is None
