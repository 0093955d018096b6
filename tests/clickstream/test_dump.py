import contextlib
import gzip
import json
import tempfile
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prereq.core.errors import RejectedError
from prereq.ingest.clickstream import dump

NAME = "clickstream-enwiki-2024-01.tsv"
GOOD = b"A\tB\tlink\t10\n"
MANY = b"".join(b"A%d\tB\tlink\t10\n" % number for number in range(2000))


def load(content, name=NAME):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / name
        file.write_bytes(content)
        dump.load(file, file.parent)
        parts = sorted(file.parent.glob("*.parquet"))
        rows = [tuple(row.values()) for part in parts for row in pq.read_table(part).to_pylist()]
        return rows, json.loads((file.parent / "counts.json").read_text())


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("clickstream-dewiki-2024-01.tsv.gz", ("dewiki", "2024-01")),
        ("2016_08_fa_clickstream.tsv", ("fawiki", "2016-08")),
        ("2015_02_clickstream.tsv.gz", ("enwiki", "2015-02")),
        ("clickstream-enwiki-2024-13.tsv.gz", None),
        ("clickstream-enwiki-2024-01.tsv.gz.part", None),
    ],
)
def test_the_name_gives_wiki_and_month(name, expected):
    assert dump.identify(name) == expected


@pytest.mark.parametrize("bad_line", [b"", b"bad\n"])
@pytest.mark.parametrize(
    ("raw", "spark"),
    [
        ('"Heroes"_(album)', r'"\"Heroes\"_(album)"'),
        ('"Heroes"', r'"\"Heroes\""'),
        ('12"_single', r'"12\"_single"'),
        ('"A"_and_"B"', r'"\"A\"_and_\"B\""'),
        ('"', r'"\""'),
        ('É\\"', r'"É\\\""'),
        ("\\o/", "\\o/"),
    ],
)
def test_raw_and_spark_quoting_give_one_title(raw, spark, bad_line):
    rows, _ = load(f"{raw}\t{spark}\tlink\t10\n{spark}\t{raw}\tlink\t10\n".encode() + bad_line)
    assert rows == [(raw, raw, "link", 10)] * 2


@pytest.mark.parametrize("end", [b"C\tD\tlink\t7", b"C\tD\tli", b"C"])
def test_a_plain_file_that_is_cut_in_mid_line_is_rejected(end):
    with pytest.raises(RejectedError, match="cut short"):
        load(MANY + end)


def test_only_a_plain_file_with_no_last_line_break_is_in_doubt():
    whole = MANY + b"C\tD\tlink\t75"
    loaded = [load(whole), load(whole + b"\n"), load(gzip.compress(whole), NAME + ".gz")]
    assert [(rows[-1][-1], bool(counts["doubt"])) for rows, counts in loaded] == [(75, True), (75, False), (75, False)]


def test_titles_that_look_like_values_are_text():
    rows, _ = load(gzip.compress(b"NaN\tNull\tlink\t10\r\n1984\tNA\tother\t3000000000"), NAME + ".gz")
    assert rows == [("NaN", "Null", "link", 10), ("1984", "NA", "other", 3_000_000_000)]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("prev_id\tcurr_id\tn\tprev_title\tcurr_title\ttype\n\t7\t12\tA\tB\tlink\n", "link"),
        ("prev_id\tcurr_id\tn\tprev_title\tcurr_title\n1\t\t12\tA\tB\n", None),
        ("\ufeffprev\tcurr\ttype\tn\nA\tB\tlink\t12\n", "link"),
    ],
)
def test_old_dumps_name_their_columns(text, kind):
    rows, counts = load(text.encode())
    assert (rows, counts["lines"]) == ([("A", "B", kind, 12)], 1)


@pytest.mark.parametrize(
    "bad",
    [b"", b"A\tB\t10", b"A\tB\tlink\t10\t1", b"A\tB\tlink\tten", b"A\tB\tlink\t-10", b"A\tB\tlink\t", b"\tB\tlink\t10",
     b"\xff\tB\tlink\t10", b"A\tB\tlink\t10\rA\tB\tlink\t10", b"A\tB\tlink\t" + b"9" * 30],
)  # fmt: skip
def test_a_bad_line_is_counted_and_placed_across_blocks(bad, monkeypatch):
    monkeypatch.setattr(dump, "BLOCK_BYTES", 5000)
    rows, counts = load(MANY + bad + b"\n" + GOOD)
    assert [row[0] for row in rows] == [*(f"A{number}" for number in range(2000)), "A"]
    assert (counts["lines"], counts["loaded"], counts["rejected"]) == (2002, 2001, 1)
    assert counts["samples"] == [{"line": 2001, "text": bad.decode(errors="replace")}]


@pytest.mark.parametrize(
    ("content", "suffix", "reason"),
    [
        (gzip.compress(MANY)[:-3], ".gz", "cut short"),
        (gzip.compress(MANY)[:2000], ".gz", "cut short"),
        (gzip.compress(MANY)[:-8] + bytes(8), ".gz", "cut short"),
        (b"<html>404</html>", ".gz", "not gzip"),
        (b"\n<!DOCTYPE html>\n" + GOOD, "", "web page"),
        (b"", "", "no rows"),
        (b"", ".gz", "no rows"),
        (b"prev\tcurr\ttype\tn\n", "", "no rows"),
        (b"A,B,link,10\n", "", "Line 1 is 'A,B,link,10'"),
    ],
    ids=range(9),
)
def test_a_broken_file_is_rejected_whole(content, suffix, reason):
    with pytest.raises(RejectedError, match=reason):
        load(content, NAME + suffix)


@pytest.mark.parametrize(
    ("limit", "content", "reason"),
    [
        ("MAX_BYTES", MANY, "bytes of text"),
        ("MAX_LINE_BYTES", b"A" * 9000, "a line of"),
        ("MAX_REJECTED", b"x\n" * 200, "not rows"),
    ],
    ids=range(3),
)
def test_limits(limit, content, reason, monkeypatch):
    monkeypatch.setattr(dump, "BLOCK_BYTES", 5000)
    monkeypatch.setattr(dump, limit, 100)
    with pytest.raises(RejectedError, match=reason):
        load(GOOD + content)


def test_a_huge_line_inside_a_block_is_one_rejected_line():
    rows, counts = load(GOOD + b"A" * 3_000_000 + GOOD + GOOD)
    assert (len(rows), counts["rejected"]) == (2, 1)


PIECES = [b"\t", b"\n", b"\r", b'"', b"\\", b"\0", b"\xc3", b"\xa9", b"A", b"10", b" ", b"A\tB\tlink\t", GOOD]


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map(b"".join))
def test_every_line_is_loaded_or_rejected(noise):
    rows, counts = load(GOOD + noise + b"\n")
    assert counts["lines"] == noise.count(b"\n") + 2 == len(rows) + counts["rejected"]
    assert all(prev and curr and n > 0 for prev, curr, _, n in rows)


TITLES = st.text('Aé力_"\\', min_size=1, max_size=5)


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(st.lists(st.tuples(TITLES, TITLES, st.integers(1, 10**12)), min_size=1, max_size=5), st.booleans())
def test_what_spark_writes_is_read_back_with_or_without_a_bad_line(links, has_bad_line):
    def spark(title):
        return json.dumps(title, ensure_ascii=False) if '"' in title else title

    text = "".join(f"{spark(prev)}\t{spark(curr)}\tlink\t{n}\n" for prev, curr, n in links) + "bad" * has_bad_line
    rows, counts = load(gzip.compress(text.encode()), NAME + ".gz")
    assert (rows, counts["rejected"]) == ([(prev, curr, "link", n) for prev, curr, n in links], has_bad_line)


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(st.floats(0, 0.999), st.binary(min_size=1, max_size=4))
def test_a_damaged_gzip_is_whole_or_rejected(share, junk):
    data = gzip.compress(GOOD * 3, mtime=0)
    place = int(share * len(data))
    with contextlib.suppress(RejectedError):
        rows, _ = load(data[:place] + junk + data[place + len(junk) :], NAME + ".gz")
        assert rows == [("A", "B", "link", 10)] * 3
