import contextlib
import csv
import datetime
import io
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prereq.core import formulas
from prereq.core.errors import RejectedError
from prereq.sheets.sheet import open_sheets
from workbooks import open_document, workbook

PAIR = ["prerequisite", "dependent"]
ROWS = [PAIR, ["Ampère\u2019s law", "Work, energy; power"], ["NaN", "null"], ["1984", 'The "mean"']]
CELLS = [dict(zip(PAIR, row, strict=True)) for row in ROWS[1:]]


def text(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


SAVED = {
    "plain": text(ROWS),
    "semicolons": text(ROWS, delimiter=";"),
    "sep line": "sep=|\n" + text(ROWS, delimiter="|"),
    "bom": text(ROWS).encode("utf-8-sig"),
    "utf-16": text(ROWS, delimiter="\t").encode("utf-16"),
    "windows": text(ROWS).encode("cp1252"),
    "decomposed": unicodedata.normalize("NFD", text(ROWS)),
    "old mac line ends": text(ROWS, lineterminator="\r"),
    "header spelling": text([[" Prerequisites", "DEPENDANT "], *ROWS[1:]]),
    "title and blanks": text([["Prerequisites"], [], ROWS[0], ["", ""], *ROWS[1:], []]),
    "padding": text([[f" {cell}\u00a0" for cell in row] for row in ROWS]),
    "other columns": text([[number, *reversed(row), "", ""] for number, row in enumerate(ROWS)]),
    "pasted together": text([*ROWS[:2], PAIR, *ROWS[2:]]),
    "no-break spaces": text([[cell.replace(" ", "\u00a0") for cell in row] for row in ROWS]),
    "rule under the header": text([PAIR, ["---", ":--"], *ROWS[1:]]),
    "xlsx": workbook(Notes=[["Fill in the next tab"]], Labels=[["Year 7"], [], *ROWS[:3], [1984.0, ROWS[3][1]]]),
    "ods": open_document(ROWS),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_sheet_reads_the_same_however_it_was_saved(read, form):
    assert [cells for _, cells in read(SAVED[form])] == CELLS


def test_rows_are_numbered_as_a_spreadsheet_shows_them(read):
    rows = [["Title"], PAIR, ["a\nb", "c"], [], ["d", "e"]]
    assert [n for n, _ in read(text(rows))] == [n for n, _ in read(workbook(A=rows))] == [3, 5]


def test_a_single_column_keeps_its_commas_and_its_title_is_no_item(read):
    rows = read('Concepts\nconcept\nWork, energy\n"a, b"\n', ["concept"], ())
    assert [cells["concept"] for _, cells in rows] == ["Work, energy", "a, b"]


def test_a_very_long_cell_and_a_late_accent_are_kept(read):
    long = "word " * 100_000 + "é"
    assert read(text([PAIR, ["a", long]]))[0][1]["dependent"] == long


def test_typed_and_merged_cells_become_what_they_show(read):
    rows = [[*PAIR, "label"], [0.1, datetime.date(2027, 1, 2), True], [7, None, False]]
    assert [list(cells.values()) for _, cells in read(workbook(merge="B2:B3", A=rows))] == [
        ["0.1", "2027-01-02", "TRUE"],
        ["7", "2027-01-02", "FALSE"],
    ]


REFUSED = {
    "it is empty": "",
    'row 1: the header lacks "dependent"': "prerequisite,target\na,b\n",
    "row 3: a quote is not closed": 'prerequisite,dependent\na,b\n"c,d\ne,f\n',
    "row 2: it has more cells": "prerequisite,dependent\nWork, energy,Power\n",
    'two columns are called "label"': "prerequisite,dependent,label,Label\n",
    '"lable" looks like "label"': "prerequisite,dependent,lable\na,b,0\n",
    'the tabs "A", "B"': workbook(A=ROWS, B=ROWS),
    "row 2: dependent holds the formula error #N/A": workbook(A=[PAIR, ["a", "#N/A"]]),
    "cannot be read": workbook(A=ROWS)[:900],
    "neither text nor a workbook": b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_an_unclear_sheet_is_refused_with_its_cause(read, cause):
    with pytest.raises(RejectedError, match=f"sheet.csv: .*{cause}"):
        read(REFUSED[cause])


@pytest.mark.parametrize(
    ("encoding", "names"),
    {
        "cp1250": "Średnia prędkość, Ułamki zwykłe, Siła tarcia, Równość",
        "cp1251": "Сложение дробей, Средняя скорость, Давление",
        "cp1252": "Velocity, Mass, Newton\u2019s laws, Force",
        "cp1254": "Kesirlerde çıkarma, Doğal sayılar, Işık hızı, Dörtgen çeşitleri",  # noqa: RUF001
        "cp1257": "Skaičių daugyba, Kūno masė, Šviesos lūžis, Trikampių rūšys",
        "cp874": "การคูณ, การหาร, ทศนิยม, พลังงาน",
        "cp932": "足し算, 引き算, 速さと時間",
        "cp950": "乘法, 除法, 能量守恆, 電磁感應, 機率",
        "gb18030": "乘法, 除法, 能量守恒, 电磁感应, 概率",
        "mac_roman": "Équation différentielle, Dérivée, Énergie cinétique, Accélération",
    }.items(),
)
def test_code_pages(read, encoding, names):
    rows = read("\r\n".join(["concept", *names.split(", ")]).encode(encoding), ["concept"], ())
    assert ", ".join(cells["concept"] for _, cells in rows) == names


@pytest.mark.parametrize(
    "rows",
    [
        [["a", '"Nearly, as they say'], ["b", "c"], ["d", 'A nail of 2"']],
        [["a", '"Flatland" is a novel'], ["b", 'the "mean"']],
        [['"open', "a"], ["b", "c"]],
    ],
)
def test_quotes_in_unquoted_tab_separated_text_are_part_of_the_cell(read, rows):
    found = read("".join("\t".join(row) + "\n" for row in [PAIR, *rows]))
    assert [list(cells.values()) for _, cells in found] == rows


@pytest.mark.parametrize("name", ["=1+1", "+x", "@x", "-", "'=1", "''+x", "'tis", "'", '="007"', "é"])
def test_a_name_guarded_against_formulas_comes_back_unchanged(read, name):
    guarded = formulas.guard(name)
    assert guarded[0] not in "=+-@"
    assert read(text([PAIR, [guarded, "b"]]).encode("utf-8-sig"))[0][1]["prerequisite"] == name


def test_a_fault_of_the_disk_is_no_rejection(tmp_path):
    with pytest.raises(IsADirectoryError):
        open_sheets(tmp_path, "sheet.csv", (PAIR, ()))


def test_each_layout_gets_its_own_tab(tmp_path):
    (file := tmp_path / "review.xlsx").write_bytes(workbook(Names=[["concept"], ["a"]], Pairs=ROWS))
    pairs, absent, names = open_sheets(file, file.name, (PAIR, ()), (["resource"], ()), (["concept"], ()))
    assert ([cells for _, cells in pairs.rows], absent, names.rows) == (CELLS, None, [(2, {"concept": "a"})])
    with pytest.raises(RejectedError, match='lacks "verdict"'):
        open_sheets(file, file.name, (["resource"], ()), ([*PAIR, "verdict"], ()))


names = st.text("ab1 ,;|\t\n\"'=é力", min_size=1, max_size=8).map(str.strip).filter(bool)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(names, names), max_size=5), st.sampled_from(",;\t|"), st.sampled_from(["utf-8", "utf-16"]))
def test_what_is_written_is_read_back(read, pairs, delimiter, encoding):
    rows = read(text([PAIR, *pairs], delimiter=delimiter).encode(encoding))
    assert [tuple(cells.values()) for _, cells in rows] == pairs


@settings(derandomize=True, max_examples=10, deadline=None)
@given(st.lists(st.tuples(names.filter(lambda name: name[0] != "="), st.integers(-(10**14), 10**14)), max_size=5))
def test_what_a_workbook_shows_is_read_back(read, pairs):
    rows = read(workbook(A=[PAIR, *pairs]))
    assert [tuple(cells.values()) for _, cells in rows] == [(name, str(number)) for name, number in pairs]


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.sampled_from(["plain", "utf-16", "xlsx", "ods"]), st.integers(0, 6000), st.binary(min_size=1, max_size=6))
def test_a_damaged_file_is_read_or_rejected(read, form, place, junk):
    data = SAVED[form].encode() if form == "plain" else SAVED[form]
    place %= len(data)
    with contextlib.suppress(RejectedError):
        assert all(cells.keys() >= {*PAIR} for _, cells in read(data[:place] + junk + data[place + len(junk) :]))
