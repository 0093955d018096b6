"""A cell is read as the sheet shows or means it."""

import datetime
import io

import pytest
import xlwt

from prereq.core.errors import RejectedError
from prereq.sheets import number_formats, values
from workbooks import open_document, workbook

PAIR = ["prerequisite", "dependent"]
FORMATTED = [(7, "000", "007"), (1.1, "0.00", "1.10"), (0.5, "0%", "50%"), (3, '"Unit "0', "Unit 3")]


def old_workbook():
    book = xlwt.Workbook()
    tab = book.add_sheet("A")
    tab.write(0, 1, "concept")
    for row, (value, code, _) in enumerate(FORMATTED, 1):
        tab.write(row, 1, value, xlwt.easyxf(num_format_str=code))
    book.save(out := io.BytesIO())
    return out.getvalue()


WORKBOOKS = {
    "xlsx": workbook(
        formats={f"B{row}": code for row, (_, code, _) in enumerate(FORMATTED, 2)},
        Notes=[[1.5]],
        A=[[None, "concept"], *([None, value] for value, *_ in FORMATTED)],
    ),
    "xls": old_workbook(),
    "ods": open_document(
        [["concept"], *([(shown, f'office:value-type="float" office:value="{v}"')] for v, _, shown in FORMATTED)]
    ),
}


@pytest.mark.parametrize("kind", WORKBOOKS)
def test_a_number_is_named_as_it_is_shown_and_counts_as_its_value(read, kind):
    cells = [row["concept"] for _, row in read(WORKBOOKS[kind], ["concept"], ())]
    assert cells == [shown for *_, shown in FORMATTED]
    assert [values.position(cell) for cell in cells] == [value for value, *_ in FORMATTED]


def test_a_ratio_that_became_a_time_is_read_as_it_was_typed(read):
    rows = [["concept"], [datetime.time(1, 20)], [datetime.time(3, 10, 15)]]
    assert [cells["concept"] for _, cells in read(workbook(A=rows), ["concept"], ())] == ["1:20", "3:10:15"]


def test_formats_do_not_spoil_labels_or_dates(read):
    rows = [[*PAIR, "label"], ["a", datetime.date(2027, 3, 4), 1]]
    [(_, cells)] = read(workbook(formats={"B2": "dd/mm/yy hh:mm:ss.00", "C2": "0%"}, A=rows))
    assert (cells["dependent"], values.label(cells["label"])) == ("2027-03-04", 1)


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (1200, "#,##0", "1,200"),
        (2.345, "0.00", "2.35"),
        (2.5, "0.0#", "2.5"),
        (0, "0", "0"),
        (0.25, "#.00", ".25"),
        (1.5, "# ?/?", "1 1/2"),
        (0.75, "# ?/?", "3/4"),
        (0.75, "?/4", "3/4"),
        (1.5, "# ??/16", "1 8/16"),
        (0.3, "# ?/10", "3/10"),
        (102, "00\\-00", "01-02"),
        (102, "0\\.00", "1.02"),
        (5, "[$€-407]0.00_);[Red](0.00)", "€5.00"),
        (5, 'General" kg"', "5 kg"),
        (5, "@", "5"),
        (6.022e23, "0.00E+00", "6.02E+23"),
        (0.001, "0.0E+00", "1.0E-03"),
        (-0.05, "0%", "-5%"),
        (-2, "0.00_);[Red](0.00)", "(2.00)"),
        (0, '0.0;-0.0;"-"', "0"),
        (7, '[<10]"0"0;0', "07"),
        (12, '[<10]"0"0;0', "12"),
        (1e20, "0.00", "1e+20"),
    ],
)
def test_number_formats(value, code, shown):
    assert number_formats.show(value, code) == shown


def test_merges_and_errors_in_an_ods_file(read):
    merged = ("b", 'office:value-type="string" table:number-rows-spanned="2"')
    rows = [PAIR, ["a", merged], ["c", (None, "")], ["d", "e"]]
    assert [cells["dependent"] for _, cells in read(open_document(rows))] == ["b", "b", "e"]
    error = ("#REF!", 'office:value-type="string" calcext:value-type="error"')
    with pytest.raises(RejectedError, match="row 2: dependent holds the formula error #REF!"):
        read(open_document([PAIR, ["a", error]]))


def test_a_header_merged_over_two_rows_is_no_item(read):
    rows = [["concept", "notes"], [None, "(private)"], ["Mass"]]
    assert read(workbook(merge="A1:A2", A=rows), ["concept"], ()) == [(3, {"concept": "Mass"})]


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ('<p style="margin:0">Push or&nbsp;pull</p><ul><li>on a body</li></ul>', "Push or pull\non a body"),
        ("Mass times <b>c</b><sup>2</sup>", "Mass times c^2"),
        ("<style>p {color: red}</style><div>x &lt; y in List<T></div>", "x < y in List<T>"),
        ("one<br>two", "one\ntwo"),
        ("Work &amp; energy", "Work & energy"),
        ("Die Gr&ouml;&szlig;e, &quot;&eacute;tat&quot; &ndash; Ohm&#x27;s", 'Die Größe, "état" \u2013 Ohm\'s'),
        ("R&amp;D at example.org/?a=1&copy=2", "R&D at example.org/?a=1&copy=2"),
        ("if x &lt; y", "if x < y"),
        ('<link rel="x"><p>See </p><figure><video><source src="a"></video>this </figure> ', "See\nthis"),
        ("Write &copy; for the sign", None),
        ("Put <p> before a paragraph and </p> after it", None),
        ("a <b and c> d, or List<String>", None),
        ('="007"', "007"),
    ],
)
def test_markup_in_a_description(read, cell, text):
    [(_, cells)] = read(f"concept\tdescription\n<b>x</b>\t{cell}\n", ["concept"], ["description"])
    assert cells == {"concept": "<b>x</b>", "description": text or cell}


@pytest.mark.parametrize(
    "cells",
    [
        ["1.1", "1.9", "1.10", "2"],
        ["1.2", "1.2.1", "1.2.10", "1.3."],
        ["3.8", "3.9", "3.11", "3.12"],
        ["1", "1.25", "1.5", "2"],
        ["0.10", "0.25", "0.50"],
    ],
)
def test_positions_keep_the_order_that_they_mean(cells):
    found = [values.position(cell, values.is_outline(cells)) for cell in cells]
    assert found == sorted(set(found))


@pytest.mark.parametrize("cell", ["2027-11-12", "12-Nov", "Nov-12", "11/12/2027", "12.11.2027"])
def test_a_range_of_grades_that_became_a_date(cell):
    assert values.grade_typed_as(cell) == "11-12"


@pytest.mark.parametrize("cell", ["11-12", "7", "Year 7", "K-2", ""])
def test_other_grades_are_no_dates(cell):
    assert values.grade_typed_as(cell) is None


def test_a_quote_swallows_no_row_where_blank_last_cells_are_left_off(read):
    text = 'concept\tdescription\nSpeed\t"How fast\nMass\nRuler\tIt measures 12"\nForce\n'
    rows = [(cells["concept"], cells["description"]) for _, cells in read(text, ["concept"], ["description"])]
    assert rows == [("Speed", '"How fast'), ("Mass", ""), ("Ruler", 'It measures 12"'), ("Force", "")]
