"""What a workbook shows and calamine does not tell: number formats, and the merges and errors of an .ods file."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from xml.etree import ElementTree

from prereq.sheets import number_formats
from prereq.sheets.cells import BadCell, Number

Place = tuple[int, int]  # row and column, from 0

# The formats for numbers that a workbook need not spell out, from ECMA-376, 18.8.30.
_BUILT_IN = {"1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%", "10": "0.00%"}
_BUILT_IN |= {"11": "0.00E+00", "12": "# ?/?", "13": "# ??/??"}
_TABLE, _OFFICE = (f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office"))
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"


@dataclass
class Display:
    numbers: dict[Place, Number] = field(default_factory=dict)
    errors: dict[Place, BadCell] = field(default_factory=dict)
    merges: list[tuple[Place, Place]] = field(default_factory=list)


def read(data: bytes, tab: str) -> Display:
    if not data.startswith(b"PK"):
        return Display(dict(_xls(data, tab)))
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "content.xml" in archive.namelist():
            return _ods(archive, tab)
        return Display(dict(_xlsx(archive, tab)))


def _number(value: float, code: str) -> Number:
    return Number.of(number_formats.show(value, code), value)


def _xls(data: bytes, tab: str) -> Iterator[tuple[Place, Number]]:
    import xlrd

    book = xlrd.open_workbook(file_contents=data, formatting_info=True, on_demand=True, ignore_workbook_corruption=True)
    codes = [book.format_map[style.format_key].format_str or "" for style in book.xf_list]
    for row, cells in enumerate(book.sheet_by_name(tab).get_rows()):
        for column, cell in enumerate(cells):
            if cell.ctype == xlrd.XL_CELL_NUMBER:
                yield (row, column), _number(cell.value, codes[cell.xf_index])


def _xlsx(archive: zipfile.ZipFile, tab: str) -> Iterator[tuple[Place, Number]]:
    if not (codes := _xlsx_formats(archive)):
        return
    row = -1
    for element in _elements(archive, _xlsx_part(archive, tab), "row"):
        row, column = int(element.get("r", row + 2)) - 1, -1
        for cell in element:
            column = _column(cell.attrib["r"]) if "r" in cell.attrib else column + 1
            code, value = codes.get(cell.get("s", "0")), cell.findtext("{*}v")
            if code and value and cell.get("t", "n") == "n":
                yield (row, column), _number(float(value), code)


def _xlsx_formats(archive: zipfile.ZipFile) -> dict[str, str]:
    """The format of each style that has one."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    codes = _BUILT_IN | {one.attrib["numFmtId"]: one.get("formatCode", "") for one in styles.iterfind("{*}numFmts/*")}
    used = (codes.get(style.get("numFmtId", "")) for style in styles.iterfind("{*}cellXfs/*"))
    return {str(number): code for number, code in enumerate(used) if code and code.lower() != "general"}


def _xlsx_part(archive: zipfile.ZipFile, tab: str) -> str:
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/*")
    [link] = (value for one in sheets if one.get("name") == tab for key, value in one.items() if key.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    [target] = (one.attrib["Target"] for one in links if one.get("Id") == link)
    return posixpath.normpath(posixpath.join("/xl", target)).lstrip("/")


def _column(reference: str) -> int:
    letters = re.sub(r"[^A-Z]", "", reference.upper())
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters))) - 1


def _elements(archive: zipfile.ZipFile, part: str, *names: str) -> Iterator[ElementTree.Element]:
    """Each is emptied after use, so that a large tab is never in memory."""
    with archive.open(part) as xml:
        for _, element in ElementTree.iterparse(xml):
            if element.tag.rpartition("}")[2] in names:
                yield element
                element.clear()


def _ods(archive: zipfile.ZipFile, tab: str) -> Display:
    display, row = Display(), 0
    for element in _elements(archive, "content.xml", "table-row", "table"):
        if element.tag == f"{_TABLE}table":
            if element.get(f"{_TABLE}name") == tab:
                break
            display, row = Display(), 0
            continue
        rows, column = range(row, row + _count(element, "rows-repeated")), 0
        for cell in element:
            columns = range(column, column + _count(cell, "columns-repeated"))
            _add_ods_cell(display, cell, rows, columns)
            column = columns.stop
        row = rows.stop
    return display


def _add_ods_cell(display: Display, cell: ElementTree.Element, rows: range, columns: range) -> None:
    """An .ods file stores each cell's text as it is shown."""
    text = "".join(part for paragraph in cell.iterfind("{*}p") for part in paragraph.itertext()).strip()
    if cell.get(f"{_CALC}value-type") == "error":
        display.errors |= dict.fromkeys(product(rows, columns), BadCell(text))
    elif text and cell.get(f"{_OFFICE}value-type") in ("float", "percentage", "currency"):
        number = Number.of(text, float(cell.attrib[f"{_OFFICE}value"]))
        display.numbers |= dict.fromkeys(product(rows, columns), number)
    if (height := _count(cell, "rows-spanned")) > 1:
        display.merges += [((rows[0], column), (rows[0] + height - 1, column)) for column in columns]


def _count(element: ElementTree.Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))
