"""Text that is in the file and that no viewer shows."""

import pypdfium2 as pdfium
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName
from reportlab.pdfgen.canvas import Canvas

from prereq.core.settings.parser_options import Options
from prereq.ingest.textbooks.sections import parse

SHOWN = "A river carries sand down to the sea, where the waves spread it along the coast."
ANSWER = "The answer is forty metres."


def answer(canvas, colour=(0, 0, 0), mode=0):
    text = canvas.beginText(100, 500)
    text.setFillColorRGB(*colour)
    text.setTextRenderMode(mode)
    text.textOut(ANSWER)
    canvas.drawText(text)


def box(canvas, colour, alpha=1):
    canvas.setFillColorRGB(*colour, alpha=alpha)
    canvas.rect(90, 490, 220, 30, stroke=0, fill=1)


def picture(canvas, colour, place=(90, 490, 220, 30)):
    canvas.drawImage(ImageReader(Image.new("RGB", (8, 8), colour)), *place)


def clip(canvas, *place):
    path = canvas.beginPath()
    path.rect(*place)
    canvas.clipPath(path, stroke=0)


def form(canvas, top=800, shift=0, window=None):
    canvas.beginForm("figure", 0, 0, 595, top)
    answer(canvas)
    canvas.endForm()
    if window:
        clip(canvas, *window)
    canvas.translate(0, shift)
    canvas.doForm("figure")


def layer(canvas, is_on):
    document = canvas._doc
    group = document.Reference(PDFDictionary({"Type": PDFName("OCG")}))
    states = PDFDictionary({"ON" if is_on else "OFF": PDFArray([group])})
    document.Catalog.OCProperties = PDFDictionary({"OCGs": PDFArray([group]), "D": states})
    document.Catalog.__NoDefault__ = [*document.Catalog.__NoDefault__, "OCProperties"]
    canvas.addLiteral("/OC /Teacher BDC")
    answer(canvas)
    canvas.addLiteral("EMC")
    return {"Properties": PDFDictionary({"Teacher": group})}


UNSEEN = {
    "white": lambda c: answer(c, (1, 1, 1)),
    "all but white": lambda c: answer(c, (0.99, 0.99, 0.98)),
    "white in a white box": lambda c: (box(c, (1, 1, 1)), answer(c, (1, 1, 1))),
    "white on a white background picture": lambda c: (None, answer(c, (1, 1, 1))),
    "the colour of its box": lambda c: (box(c, (1, 0.9, 0.4)), answer(c, (1, 0.9, 0.4))),
    "transparent": lambda c: answer(c, (0, 0, 0, 0)),
    "with no ink": lambda c: answer(c, mode=3),
    "under a shape": lambda c: (answer(c), box(c, (0, 0, 0))),
    "under a picture": lambda c: (answer(c), picture(c, "white")),
    "clipped": lambda c: (clip(c, 0, 0, 200, 200), answer(c)),
    "in a clipped form": lambda c: form(c, shift=-100, window=(0, 480, 595, 50)),
    "outside its form": lambda c: form(c, top=300),
    "in a layer that is off": lambda c: layer(c, is_on=False),
}
SEEN = {
    "white on a band": lambda c: (box(c, (0, 0.2, 0.5)), answer(c, (1, 1, 1))),
    "white on a dark picture": lambda c: (picture(c, "navy"), answer(c, (1, 1, 1))),
    "white with an outline": lambda c: answer(c, (1, 1, 1), mode=2),
    "pale grey": lambda c: answer(c, (0.8, 0.8, 0.8)),
    "highlighted": lambda c: (answer(c), box(c, (1, 1, 0), alpha=0.4)),
    "framed": lambda c: (answer(c), c.rect(90, 490, 220, 30)),
    "with no ink over a picture": lambda c: (picture(c, "grey"), answer(c, mode=3)),
    "inside a clipping path": lambda c: (clip(c, 90, 490, 140, 30), answer(c)),
    "in a moved form": lambda c: form(c, shift=-100, window=(0, 380, 595, 50)),
    "in a layer that is on": lambda c: layer(c, is_on=True),
}


def text_of(path):
    parsed = parse(path, Options())
    assert parsed.scanned_pages == []
    return " ".join(f"{each.title} {each.text}" for each in parsed.sections)


@pytest.mark.parametrize("turned", [0, 90])
@pytest.mark.parametrize("case", [*UNSEEN, *SEEN])
def test_only_what_is_painted_is_read(tmp_path, case, turned):
    path = tmp_path / "sheet.pdf"
    canvas = Canvas(str(path))
    if "background" in case:
        picture(canvas, "white", (0, 0, 595, 842))
    for row in range(5):
        canvas.drawString(60, 700 - 15 * row, SHOWN)
    resources = (UNSEEN | SEEN)[case](canvas)
    canvas.showPage()
    if isinstance(resources, dict):
        page = canvas._doc.Pages.pages[0]
        page.Resources = PDFDictionary(
            {"Font": canvas._doc.Reference(canvas._doc.idToObject["BasicFonts"]), **resources}
        )
    canvas.save()
    if turned:
        document = pdfium.PdfDocument(path.read_bytes())
        document[0].set_rotation(turned)
        document.save(path)
    text = text_of(path)
    assert text.count(SHOWN) == 5
    assert (ANSWER in text) == (case in SEEN)


@pytest.mark.parametrize("is_under", [True, False])
def test_the_text_layer_of_a_scan_is_read(tmp_path, is_under):
    canvas = Canvas(str(tmp_path / "scan.pdf"))
    if not is_under:
        picture(canvas, "white", (0, 0, 595, 842))
    text = canvas.beginText(60, 700)
    text.setTextRenderMode(0 if is_under else 3)
    text.textLines([SHOWN] * 5)
    canvas.drawText(text)
    if is_under:
        picture(canvas, "white", (0, 0, 595, 842))
    canvas.save()
    assert text_of(tmp_path / "scan.pdf").count(SHOWN) == 5
