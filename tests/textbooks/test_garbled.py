"""Which text layers are trusted."""

import codecs
import random
import string

import pytest
from reportlab.lib.utils import simpleSplit

from prereq.ingest.textbooks.lines import UNMAPPED, Line, Page, Style
from prereq.ingest.textbooks.ocr.garbled import find_garbled

ENGLISH = (
    "A river carries sand down from the hills and drops it where the water slows. Over many years the sand builds a "
    "delta, on which farmers grow rice. When the river floods, it spreads fresh mud over their fields."
)
SHUFFLED = "".join(random.Random(1).sample(string.ascii_lowercase, 26))
NONSENSE = {
    "glyph numbers": "".join(each if each == " " else chr(max(33, ord(each) - 29)) for each in ENGLISH),
    "shifted": codecs.encode(ENGLISH, "rot13"),
    "shuffled": ENGLISH.translate(str.maketrans(string.ascii_lowercase, SHUFFLED)),
    "accented": "".join(chr(ord(each) + 128) if each.islower() else each for each in ENGLISH),
    "unnamed": "".join(UNMAPPED + chr(0xE000 + ord(each)) if each.isalpha() else each for each in ENGLISH),
}
SOUND = {
    "English": ENGLISH,
    "Czech": "Řeka přináší písek z hor a ukládá jej. Čtvrť vzniká přes mnoho let, zmrzlý vrch trčí. " * 2,
    "Swahili": "Mto hubeba mchanga kutoka milimani na kuuacha mahali ambapo maji hupunguza mwendo wake kila mwaka. "
    * 2,
    "Welsh": "Mae'r afon yn cludo tywod o'r bryniau ac yn ei ollwng lle mae'r dŵr yn arafu dros nifer o flynyddoedd. "
    * 2,
    "Russian": "Река несёт песок с холмов и оставляет его там, где вода замедляется. Так возникает дельта. " * 2,  # noqa: RUF001
    "Hindi": "नदी पहाड़ों से रेत लाती है और जहाँ पानी धीमा होता है वहाँ उसे छोड़ देती है। " * 3,
    "formulas": "f(x) = 3x² + sin(kx) dx, dy/dx = 6x + k cos(kx), g(t) = exp(-t) ln(t) + C " * 3,
    "code": "int maxValue = list.getFirst(); while (iter.hasNext()) { total += iter.next().weight; } " * 3,
    "bases": "ATGGCGTTCA GGCTTACCGA TTGCCGATAC CGGTATTGCA " * 5,
}


def page(text, has_ocr_layer=False):
    style = Style("Serif", 10, False, False, (0, 0, 0))
    texts = simpleSplit(text, "Courier", 10, 420)
    lines = [
        Line(each, 1, 60, 60 + 6 * len(each), 100 + 12 * row, style, style, style) for row, each in enumerate(texts)
    ]
    return Page(lines, 595, 842, has_ocr_layer=has_ocr_layer)


@pytest.mark.parametrize("case", NONSENSE)
def test_nonsense_is_found_among_sound_pages(case):
    assert find_garbled([page(ENGLISH), page(NONSENSE[case])]) == {2}


@pytest.mark.parametrize("case", SOUND)
def test_other_languages_formulas_and_code_are_trusted(case):
    assert find_garbled([page(SOUND[case])]) == set()


def test_a_poor_ocr_layer_is_found():
    poor = ENGLISH.replace("er", "cr").replace("m", "rn").replace("l", "1").replace("d", "cl")
    assert find_garbled([page(ENGLISH, has_ocr_layer=True), page(poor, has_ocr_layer=True)]) == {2}


def test_a_broken_font_is_not_trusted_on_a_page_that_has_little_of_it():
    assert find_garbled([page(NONSENSE["shuffled"]), page(NONSENSE["shuffled"][:40])]) == {1, 2}
