import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from prereq.core.errors import RejectedError
from prereq.ingest.speech import captions, step
from prereq.ingest.speech.segments import read_rows

SUBRIP = """1
00:00:01,500 --> 00:00:03,000
{\\an8}<i>Poincaré said</i> that x < y
and <font color="red">“y > z”</font>

2
01:00:03,000 --> 01:00:04,250
42

3
01:00:05,000 --> 01:00:06,000
[Music]
"""

ROLLING = """WEBVTT
Kind: captions

00:00.000 --> 00:02.000 align:start position:0%
\x20
today<00:00:00.500><c> we</c><00:00:01.000><c> study</c>

00:02.000 --> 00:02.010
today we study
\x20

NOTE checked
twice

third cue
00:02.010 --> 00:04.000
today we study
<v Ann>List&lt;String&gt; &amp; Map<K>

00:09.000 --> 00:10.000
List&lt;String&gt; &amp; Map<K>
"""


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "talk.srt").write_bytes(data)
        return captions.read(tmp_path / "talk.srt")

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_subrip_as_it_is_saved(read, encoding, newline):
    assert read(SUBRIP.replace("\n", newline).encode(encoding)) == [
        (1.5, 3.0, "Poincaré said that x < y and “y > z”"),
        (3603.0, 3604.25, "42"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize(
    "text", ["é", "Größe für Maße", "20 °C ± 1", "it\N{RIGHT SINGLE QUOTATION MARK}s", "a…", "naïve", "£5"]
)
def test_a_few_accents_are_read_right(read, text, encoding):
    line = f"The next thing that we write on the board is {text} and then we stop."
    for padding in ("", " "):  # an even number of bytes could pass for UTF-16
        assert read(f"1\n00:00:01,000 --> 00:00:02,000\n{line}{padding}\n".encode(encoding))[0].text == line


def test_rolling_lines_count_once_and_real_repeats_twice(read):
    code = "List<String> & Map<K>"
    assert read(ROLLING.encode()) == [(0, 2, "today we study"), (2.01, 4, code), (9, 10, code)]


def test_the_step_writes_segments(tmp_path):
    (tmp_path / "talk.vtt").write_text(ROLLING)
    step.read_captions(tmp_path / "talk.mp4", tmp_path, [tmp_path / "talk.vtt"], {tmp_path / "talk.mp4": (10, [])})
    first = read_rows(tmp_path)[0]
    assert first == {"start": 0, "end": 2, "text": "today we study", "origin": "captions"}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "holds no"),
        (b"WEBVTT\n\n", "holds no"),
        (SUBRIP.replace("01:00:03,000", "01:0x:03,000").encode(), "line 7: cannot read the times"),
    ],
    ids=["empty", "no cues", "bad time"],
)
def test_bad_captions_are_rejected(read, data, message):
    with pytest.raises(RejectedError, match=rf"talk\.srt.*{message}"):
        read(data)


@settings(derandomize=True, max_examples=60, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.binary(max_size=8) | st.sampled_from((SUBRIP + ROLLING).encode().splitlines()), max_size=20))
def test_any_bytes_give_ordered_segments_or_a_rejection(read, lines):
    try:
        found = read(b"\n".join(lines))
    except RejectedError:
        return
    assert all(start <= end and text for start, end, text in found)
    assert [segment.start for segment in found] == sorted(segment.start for segment in found)


@settings(derandomize=True, max_examples=40, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.lists(st.text("ab1 é力<&", min_size=1, max_size=8).map(str.split).filter(bool), min_size=1, max_size=5),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_what_is_written_is_read_back(read, cues, encoding, line_end):
    said = [" ".join(words) for words in cues]
    text = "".join(f"{n + 1}\n00:0{n}:00,000 --> 00:0{n}:02,500\n{line}\n\n" for n, line in enumerate(said))
    found = read(text.replace("\n", line_end).encode(encoding))
    assert found == [(60 * n, 60 * n + 2.5, line) for n, line in enumerate(said)]


def test_a_nul_is_dropped(read):
    assert read(b"1\n00:00:01,000 --> 00:00:03,000\nToday we study graphs.\0\n") == [(1, 3, "Today we study graphs.")]


@pytest.mark.parametrize(
    ("beside", "chosen"),
    [
        (["v/1.de.vtt", "v/1.en.vtt", "v/1.SRT"], "v/1.SRT"),
        (["v/1.de.vtt", "v/1.en-US.vtt"], "v/1.en-US.vtt"),
        (["v/1.de.vtt"], "v/1.de.vtt"),
        (["v/1.mp4.srt"], "v/1.mp4.srt"),
        (["v/10.srt", "v/1.2.srt", "v/1.intro.srt", "w/1.srt", "v/1.txt"], None),
        (["v/1.deu.srt"], "v/1.deu.srt"),
        (["v/1.ger.srt", "v/1.EN.srt"], "v/1.EN.srt"),
        (["v/1.de.vtt", "v/1.en-a_B3-xYz01k.vtt"], "v/1.en-a_B3-xYz01k.vtt"),
        (["v/1.transcript.vtt"], "v/1.transcript.vtt"),
        (["v/1 - French.srt", "v/1 [English (auto-generated)].srt"], "v/1 [English (auto-generated)].srt"),
        (["v/1.en.forced.srt", "v/1_zh_Hans.srt"], "v/1_zh_Hans.srt"),
        (["v/1.Deutsch.srt"], "v/1.Deutsch.srt"),
        (["v/1 - Espan\u0303ol.srt"], "v/1 - Espan\u0303ol.srt"),
        (["v/1.en.vtt", "v/1.de-orig.vtt"], "v/1.de-orig.vtt"),
        (["v/Subs/1.srt"], "v/Subs/1.srt"),
        (["v/1.old.srt", "v/1 copy.srt"], None),
        ([], None),
    ],
)
def test_choosing_captions(beside, chosen):
    assert step.pair_captions(["v/1.mp4"], beside).get("v/1.mp4", [None])[0] == chosen


def test_captions_go_to_the_closest_name_and_to_every_copy_of_a_lecture():
    recordings = ["Zoom.m4a", "Zoom_gallery_1280x720.mp4", "Verbs.mp4", "Verbs - German.mp4", "cafe\u0301.MP4"]
    assert step.pair_captions(recordings, ["Zoom.cc.vtt", "Verbs - German.srt", "Caf\u00e9.srt"]) == {
        "Zoom.m4a": ["Zoom.cc.vtt"],
        "Zoom_gallery_1280x720.mp4": ["Zoom.cc.vtt"],
        "Verbs - German.mp4": ["Verbs - German.srt"],
        "cafe\u0301.MP4": ["Caf\u00e9.srt"],
    }


def subrip(*cues):
    return "".join(f"{n}\n{start},000 --> {start},900\n{text}\n\n" for n, (start, text) in enumerate(cues, 1))


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1250", "Dzisiaj poznamy ułamki zwykłe i średnią prędkość."),
        ("cp1251", "Давление газа растёт при нагревании."),
        ("cp1253", "Σήμερα θα μάθουμε την ταχύτητα και τη δύναμη."),
        ("gbk", "我们现在来看能量守恒定律。"),
    ],
)
def test_code_pages(read, encoding, text):
    assert read(subrip(("00:00:01", text)).encode(encoding))[0].text == text


def test_brackets_that_hold_mathematics_are_not_sounds(read):
    texts = ["[4, 5]", "[x]", "[Na+]", "[Applause]", "[door closes] [Music]", "[♪♪]"]
    found = read(subrip(*((f"00:00:0{n}", text) for n, text in enumerate(texts))).encode())
    assert [segment.text for segment in found] == texts[:3]


def test_the_pieces_of_a_stream_are_joined_on_one_clock(read):
    piece = "WEBVTT\nX-TIMESTAMP-MAP=LOCAL:00:00:00.000,MPEGTS:{}\n\n00:01.000 --> 00:02.000\n{}\n"
    joined = piece.format(180_000, "One") + piece.format(1_080_000, "Two")
    assert read(joined.encode()) == [(1, 2, "One"), (11, 12, "Two")]


@pytest.mark.parametrize(
    ("times", "starts", "warning"),
    [
        (["00:00:05", "00:09:50"], [5, 590], None),
        (["01:00:05", "01:09:50"], [5, 590], None),
        (["10:00:05", "10:09:50"], [5, 590], None),
        (["00:00:05", "00:45:00"], None, "runs to 0:45:01, but the recording ends at 0:10:00"),
        (["00:00:05", "00:01:00"], None, "stops at 0:01:01, but the recording runs to 0:10:00"),
    ],
)
def test_captions_must_fit_their_recording(tmp_path, times, starts, warning):
    (file := tmp_path / "a.srt").write_text(subrip(*zip(times, ["One", "Two"], strict=True)))
    step.read_captions(tmp_path / "a.mp4", tmp_path, [file], {tmp_path / "a.mp4": (600, [])})
    assert step.warnings(tmp_path) == ({"a.srt": f"a.srt {warning}."} if warning else {})
    assert ([row["start"] for row in read_rows(tmp_path)] if step.has_transcript(tmp_path) else None) == starts


def test_a_cue_that_never_ends_stops_with_the_recording(read):
    found = read(b"1\n00:00:01,000 --> 99:59:59,000\nToday we study graphs.\n")
    assert captions.fitted(found, 30, "talk.srt") == [(1, 30, "Today we study graphs.")]


def test_captions_with_no_recording_are_one_lecture_in_all_their_languages():
    lectures = [
        ["a.en.vtt", "a.de.vtt"],
        ["b_en.srt", "b_fr.srt"],
        ["c.srt", "c (English).srt"],
        ["Learning French.srt"],
        ["Learning German.srt"],
        ["what-is-it.srt"],
    ]
    files = sorted(file for files in lectures for file in files)
    assert step.pair_captions([], files) == {files[0]: files for files in lectures}
