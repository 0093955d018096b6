import re
from pathlib import Path

import pyarrow.parquet as pq
import pypdfium2 as pdfium
import pytest
import reportlab
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from prereq.core.errors import RejectedError
from prereq.core.settings.parser_options import Options
from prereq.core.settings.textbooks import TextbookSettings
from prereq.ingest.textbooks.ocr.scans import Scan, ScannedLine, save_scan
from prereq.ingest.textbooks.sections import parse
from prereq.ingest.textbooks.step import pages_to_recognise, parse_to, recognise_to

SETTINGS = TextbookSettings()
SIZE = (400, 420)
PAGES = {
    "Rain": ["Clouds are made of small drops of water that", "grow until they are too heavy to float."],
    "Rivers": ["Water runs down from the hills to the sea, and", "carries sand and stones along with it."],
    "Lakes": ["A hollow in the ground fills up with water when", "more flows into it than can flow away."],
}


def write_book(path, pictures=(), stamp=""):
    """`pictures` replace the pages of their numbers."""
    canvas = Canvas(str(path), pagesize=SIZE)
    for number, (title, lines) in enumerate(PAGES.items(), 1):
        if number in pictures:
            canvas.drawImage(ImageReader(pictures[number]), 0, 0, *SIZE)
            canvas.drawString(20, 10, stamp and f"{stamp} {number}")
        else:
            canvas.setFont("Helvetica-Bold", 17)
            canvas.drawString(40, 370 - 15 * number, f"1.{number} {title}")
            canvas.setFont("Times-Roman", 12)
            for row, line in enumerate(lines):
                canvas.drawString(40, 345 - 15 * (number + row), line)
        canvas.showPage()
    canvas.save()
    return path


@pytest.fixture(scope="module")
def pictures(tmp_path_factory):
    book = pdfium.PdfDocument(write_book(tmp_path_factory.mktemp("typed") / "book.pdf"))
    return {number: page.render(scale=200 / 72).to_pil() for number, page in enumerate(book, 1)}


def rows(folder):
    return {row["title"]: row["text"] for row in pq.read_table(folder / "sections.parquet").to_pylist()}


def test_a_scan_is_read_though_its_pages_lie_askew_or_upside_down(pictures, tmp_path):
    askew = pictures[2].rotate(2, Image.Resampling.BICUBIC, fillcolor="white")
    pdf = write_book(tmp_path / "scan.pdf", pictures | {2: askew, 3: pictures[3].rotate(180)})
    recognise_to(pdf, tmp_path, SETTINGS, tmp_path / "progress")
    assert rows(tmp_path) == {title: " ".join(lines) for title, lines in PAGES.items()}


@pytest.mark.parametrize(
    ("scanned", "stamp", "expected"),
    [([], "", []), ([1], "", [1]), ([2], "Course pack", [2]), ([1, 2, 3], "Town library " * 40, [1, 2, 3])],
    ids=["typed", "the first page", "one stamped page", "a stamped scan"],
)
def test_only_pages_without_text_are_recognised(pictures, tmp_path, scanned, stamp, expected):
    parse_to(write_book(tmp_path / "book.pdf", {page: pictures[page] for page in scanned}, stamp), tmp_path, SETTINGS)
    assert pages_to_recognise(tmp_path) == expected
    assert sum(map(bool, rows(tmp_path).values())) == 3 - len(scanned)


@pytest.mark.parametrize(("shows", "expected"), [("print", [2]), ("sideways print", [2]), ("a photograph", [])])
@pytest.mark.parametrize("stamp_y", [30, 420])
def test_a_small_picture_is_recognised_if_it_shows_print(draft, shows, expected, stamp_y):
    typed = draft("typed.pdf", head="")
    typed.prose(3)
    picture = pdfium.PdfDocument(typed.save())[0].render(scale=2, crop=(50, 580, 50, 70)).to_pil()
    if shows == "sideways print":
        picture = picture.rotate(91, expand=True, fillcolor="white")
    elif shows == "a photograph":
        picture = Image.effect_noise((90, 40), 80).resize(picture.size, Image.Resampling.BICUBIC)
    book = draft()
    book.prose(3)
    book.turn()
    book.canvas.drawImage(ImageReader(picture), 50, 250, picture.width / 2, picture.height / 2)
    book.put("Copied for the course", 200, stamp_y)
    assert parse(book.save(), Options()).scanned_pages == expected


def test_a_stamp_on_a_scan_is_left_out_and_an_empty_page_is_reported(pictures, tmp_path, caplog):
    pdf = write_book(tmp_path / "book.pdf", {2: pictures[2], 3: pictures[3]}, "Town library")
    read = [("The river runs down to the sea.", 120), ("Town 1ibrary 2", 410)]
    lines = [ScannedLine(20, 200, y, 12, (0, 0, 0), [(text, 0.09, 0)]) for text, y in read]
    save_scan(tmp_path, 2, Scan(*SIZE, lines))
    save_scan(tmp_path, 3, Scan(*SIZE, []))
    text = " ".join(each.text for each in parse(pdf, Options(), tmp_path).sections)
    assert text.endswith("The river runs down to the sea.")
    assert "book.pdf: OCR found no legible text on page 3" in caplog.text


def test_a_page_with_a_wrong_character_map_is_read_as_it_is_shown(tmp_path, caplog):
    lines = [line for each in PAGES.values() for line in each][:4]
    pdfmetrics.registerFont(TTFont("Mapped", Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"))
    canvas = Canvas(str(pdf := tmp_path / "book.pdf"), pagesize=SIZE, pageCompression=0)
    canvas.setFont("Mapped", 11)
    for row, line in enumerate(lines):
        canvas.drawString(40, 340 - 15 * row, line)
    canvas.save()
    shifted = re.sub(rb"(?<=> <00)[67][0-9A-F](?=>)", lambda code: b"%X" % (int(code[0], 16) - 29), pdf.read_bytes())
    pdf.write_bytes(shifted)
    recognise_to(pdf, tmp_path, SETTINGS, tmp_path / "progress")
    assert " ".join(rows(tmp_path).values()).split() == " ".join(lines).split()
    assert "the text stored for page 1 is nonsense" in caplog.text


def test_the_cover_of_a_typed_book_is_not_recognised(draft, pictures, tmp_path):
    book = draft(head="")
    book.canvas.drawImage(ImageReader(pictures[1]), 0, 0, 595, 842)
    for _ in range(24):
        book.turn()
        book.prose(1)
    parse_to(book.save(), tmp_path, SETTINGS)
    assert pages_to_recognise(tmp_path) == []


def test_finished_pages_are_kept_and_not_read_again(pictures, tmp_path):
    pdf, progress = write_book(tmp_path / "book.pdf", {2: pictures[2], 3: pictures[3]}), tmp_path / "progress"
    kept = ScannedLine(40, 280, 120, 12, (0, 0, 0), [("This page was read before the power failed.", 0.09, 0)])
    save_scan(progress, 2, Scan(*SIZE, [kept]))
    recognise_to(pdf, tmp_path, SETTINGS, progress)
    text = " ".join(rows(tmp_path).values())
    assert all(words in text for words in ["Clouds are made", "before the power failed", "A hollow in the ground"])
    assert "Water runs down" not in text
    assert sorted(file.name for file in progress.iterdir()) == ["2.json", "3.json"]


def test_a_scan_with_nothing_legible_is_rejected(pictures, tmp_path):
    for page in pictures:
        save_scan(tmp_path / "progress", page, Scan(*SIZE, []))
    with pytest.raises(RejectedError, match="holds no legible text"):
        recognise_to(write_book(tmp_path / "scan.pdf", pictures), tmp_path, SETTINGS, tmp_path / "progress")
