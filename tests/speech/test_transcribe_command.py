import json
import shutil
from itertools import product

import pytest
from click.testing import CliRunner
from reportlab.pdfgen.canvas import Canvas

from prereq.cli import main
from prereq.ingest.speech import standalone


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setattr(standalone, "CACHE", tmp_path / "cache")

    def run(*arguments):
        result = CliRunner().invoke(main, ["transcribe", "--json", *map(str, arguments)], catch_exceptions=False)
        return result, [json.loads(line) for line in result.stdout.splitlines()]

    return run


def test_a_batch_goes_on_past_a_damaged_file_and_prefers_captions(run, clip, tmp_path):
    (tmp_path / "broken.mp4").write_bytes(b"")
    captioned, plain = (shutil.copy(clip, tmp_path / name) for name in ("captioned.flac", "plain.flac"))
    (tmp_path / "captioned.en.srt").write_text("1\n00:00:01,000 --> 00:00:02,000\nFrom captions\n")
    (tmp_path / "plain.srt").write_text("")
    result, lines = run(tmp_path / "broken.mp4", captioned, plain, "--model", "openai/whisper-tiny")
    assert result.exit_code == 1
    assert "broken.mp4 is damaged" in result.stderr
    assert "Skipping captions: plain.srt" in result.stderr
    assert lines[0] == {"file": str(captioned), "start": 1, "end": 2, "text": "From captions"}
    assert lines[1]["file"] == str(plain)
    assert "study" in lines[1]["text"]


def test_unreadable_captions_give_way_to_the_next_best(run, tmp_path):
    (tmp_path / "talk.mp4").touch()
    (tmp_path / "talk.srt").touch()
    (tmp_path / "talk.en.vtt").write_text("WEBVTT\n\n00:01.000 --> 00:02.000\nSecond choice\n")
    _, lines = run(tmp_path / "talk.mp4")
    assert [line["text"] for line in lines] == ["Second choice"]


def test_a_textbook_changes_the_words_without_running_the_network_again(run, clip, said, tmp_path):
    _, before = run(clip, "--engine", "wav2vec2")
    stored = {file: file.stat().st_mtime_ns for file in (tmp_path / "cache" / "transcribed").rglob("*.parquet")}
    assert stored
    books = tmp_path / "books"
    books.mkdir()
    (books / "broken.pdf").write_text("not a book")
    page = Canvas(str(books / "graphs.pdf"))
    for line in range(20):
        page.drawString(50, 700 - 14 * line, said)
    others = ["".join(letters) for letters in product("bdfgkz", "aeiou", "lmnrvx", "aeiou", "bdgkz")]
    for first in range(0, len(others), 10):  # a book with few words would get little say
        if first % 400 == 0:
            page.showPage()
        page.drawString(50, 700 - 1.4 * (first % 400), " ".join(others[first : first + 10]) + ".")
    page.save()
    result, after = run(clip, "--engine", "wav2vec2", "--textbooks", books)
    assert "Skipping" in result.stderr
    assert "algorithm" not in before[0]["text"]
    assert "algorithm" in after[0]["text"]
    assert stored == {file: file.stat().st_mtime_ns for file in (tmp_path / "cache" / "transcribed").rglob("*.parquet")}
