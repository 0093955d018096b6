import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

import pyarrow.parquet as pq
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from prereq.core.errors import RejectedError, UserError
from prereq.core.settings.parser_options import Options
from prereq.core.settings.textbooks import TextbookSettings
from prereq.ingest.textbooks.records import Section
from prereq.ingest.textbooks.sections import parse_book
from prereq.ingest.textbooks.step import parse_to, read_sections


def prereq(*arguments):
    return subprocess.run([sys.executable, "-m", "prereq", *arguments], capture_output=True, text=True)


def test_the_step_and_the_command_give_the_same_rows(draft, tmp_path):
    pdf = draft().whole_book().save()
    parse_to(pdf, tmp_path, TextbookSettings())
    rows = pq.read_table(tmp_path / "sections.parquet").to_pylist()
    assert (len(rows), tuple(rows[0])) == (12, Section._fields)
    printed = prereq("parse", pdf, "--json").stdout
    assert [json.loads(line) for line in printed.splitlines()] == rows


def test_a_rejection_reaches_the_user_with_its_reason(draft):
    result = prereq("parse", draft(encrypt="secret").whole_book().save())
    assert result.returncode == 1
    assert "book.pdf is encrypted" in result.stderr


@pytest.mark.parametrize("kept", [0, 0.5])
def test_an_empty_or_cut_file_is_rejected(draft, kept):
    pdf = draft().whole_book().save()
    pdf.write_bytes(pdf.read_bytes()[: int(kept * pdf.stat().st_size)])
    with pytest.raises(RejectedError, match="damaged"):
        parse_book(pdf, Options())


def test_a_half_copied_file_is_rejected_though_its_first_pages_can_be_read(draft):
    pdf = draft().whole_book().save()
    whole = pdf.read_bytes()
    pdf.write_bytes(whole + b"<html>A web server's footer</html>" + bytes(5000))
    assert len(parse_book(pdf, Options())) == 12
    # Files that are made for the web, or saved again, have a table of objects before their end.
    pdf.write_bytes(whole + b"99 0 obj\n<< /Length 5000 >>\nstream\nBT" + bytes(2000))
    with pytest.raises(RejectedError, match="its end is missing"):
        parse_book(pdf, Options())


def test_limits_are_named(draft):
    pdf = draft().whole_book().save()
    with pytest.raises(RejectedError, match=r"textbooks\.max_pages"):
        parse_book(pdf, Options(max_pages=2))
    os.truncate(pdf, 1_000_001)
    with pytest.raises(RejectedError, match=r"textbooks\.max_megabytes"):
        parse_book(pdf, Options(max_megabytes=1))


@pytest.mark.parametrize("sent", [signal.SIGSEGV, signal.SIGKILL])
def test_a_crash_is_not_a_rejection(draft, monkeypatch, sent):
    class Signalled(subprocess.Popen):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            self.send_signal(sent)

    monkeypatch.setattr(subprocess, "Popen", Signalled)
    with pytest.raises(ChildProcessError, match=sent.name):
        read_sections(draft().whole_book().save(), Options())


def test_a_hang_is_not_a_rejection(draft, tmp_path):
    os.mkfifo(tmp_path / "stuck")  # reading it waits for ever
    with pytest.raises(ChildProcessError, match="within the limit of 1 seconds"):
        read_sections(draft().whole_book().save(), Options(model=tmp_path / "stuck", max_seconds=1))


def test_a_bad_model_is_not_the_books_fault(draft, tmp_path):
    (tmp_path / "model.txt").write_text("not a model")
    with pytest.raises(UserError, match=r"model\.txt is not a usable model") as caught:
        read_sections(draft().whole_book().save(), Options(model=tmp_path / "model.txt"))
    assert not isinstance(caught.value, RejectedError)


@settings(derandomize=True, max_examples=40, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(st.floats(0, 0.999), st.binary(min_size=1, max_size=8)), min_size=1, max_size=20))
def test_any_damage_gives_sections_or_a_rejection(draft, damage):
    pdf = draft(pageCompression=0, bookmarks=True).whole_book(["Numbers"]).save()
    content = bytearray(pdf.read_bytes())
    for share, noise in damage:
        place = int(share * len(content))
        content[place : place + len(noise)] = noise
    pdf.write_bytes(content)
    with suppress(RejectedError):
        sections = parse_book(pdf, Options())
        assert [each.position for each in sections] == list(range(1, len(sections) + 1))
        assert all(1 <= each.page <= each.last_page for each in sections)


def test_parsing_imports_nothing_heavy():
    code = "import sys, prereq.cli.parse, prereq.ingest.textbooks.sections; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "lightgbm", "pydantic", "pyarrow"} & set(loaded)
