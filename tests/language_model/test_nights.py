"""A language model within whole runs."""

import json
import shutil

from homes import night, prereq, query, write


def test_an_outage_then_answers_then_a_rebuild(server, tmp_path, monkeypatch):
    monkeypatch.setenv("PREREQ_LANGUAGE_MODEL_KEY", "s3cret")
    folder = tmp_path / "sources/collections/ideas"
    write(
        folder / "concepts.csv",
        "concept,description\n" + "".join(f"idea {n},It extends idea {n - 1}.\n" for n in range(12)),
    )
    write(folder / "reviews/r.csv", "prerequisite,dependent,verdict\nidea 3,idea 4,no\n")
    write(tmp_path / "prereq.toml", f'models = ["combined"]\n[language_model]\nmodel = "m"\nurl = "{server.url}"\n')
    server.answer = lambda _: (401, {"error": "s3cret is wrong"})
    assert night(tmp_path).failures.all() == []
    assert "12 questions to the language model are unanswered" in prereq(tmp_path, "status", status=1).stdout
    assert prereq(tmp_path, "ask", "--write", tmp_path / "batch.jsonl").stdout.split()[-5:-2] == ["ideas", "12", "1"]
    (request,) = map(json.loads, (tmp_path / "batch.jsonl").read_text().splitlines())
    assert json.loads(request["body"]["messages"][1]["content"]) == server.asked[0]

    server.answer = server.teacher
    night(tmp_path)
    picks = "select prerequisite, dependent, quotation from model_labels where label = 1 order by all"
    assert ("idea 3", "idea 4", "It extends idea 3.") in query(tmp_path, picks)
    assert query(tmp_path, "select count(*) from labels where origin = 'given' and label = 1") == [(0,)]
    edges = query(tmp_path, "select prerequisite, dependent from edges")
    assert (("idea 4", "idea 5") in edges, ("idea 3", "idea 4") in edges) == (True, False)
    assert night(tmp_path) is None

    before, asked = query(tmp_path, picks), len(server.asked)
    assert not [file for file in tmp_path.rglob("*") if file.is_file() and b"s3cret" in file.read_bytes()]
    for made in ("cache", "releases"):
        shutil.rmtree(tmp_path / made)
    night(tmp_path)
    assert (query(tmp_path, picks), len(server.asked)) == (before, asked)
