import pytest
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.rl_codecs import RL_Codecs

from prereq.ingest.textbooks.pdf.glyphs import tidy
from prereq.ingest.textbooks.pdf.symbols import symbol, symbol_table


def last_line(book):
    return book.parse()[-1].text.splitlines()[-1]


def test_the_symbol_font_is_read_by_its_codes():
    table = symbol_table("SymbolMT")
    assert "".join(symbol(code, table, is_unmapped=True) for code in "\xb5W\xb4\xae") == "∝Ω×→"  # noqa: RUF001
    assert [symbol(glyph, table, is_unmapped=False) for glyph in "\uf057r\xb5"] == ["Ω", "ρ", "\xb5"]  # noqa: RUF001
    assert symbol_table("SegoeUISymbol") is None
    RL_Codecs.register()
    differing = {sign for code, sign in table.items() if sign and sign != bytes([code]).decode("symbol", "ignore")}
    assert differing <= set("ΔΩμ‾⋅⟨⟩®©™∫…")  # where Unicode has two characters for one glyph


def test_superscripts_and_subscripts(draft):
    book = draft(head="")
    book.prose(2)
    raised, lowered = ("Times-Roman", 7, 4), ("Times-Roman", 7, -2)
    pieces = ["On the 4", ("th", *raised), " day 10", ("22", *raised), " bits of H", ("2", *lowered), "O move at v"]
    book.mixed(*pieces, ("d", *lowered), " = 3 m s", ("-1", *raised), " or so.", above=12)
    assert last_line(book) == "On the 4th day 10²² bits of H₂O move at v_d = 3 m s⁻¹ or so."


def test_a_formula_that_is_drawn_font_by_font(draft):
    book = draft(head="")
    book.prose(2)
    y = book.y - 30
    for font, glyphs in {
        "Times-Italic": [("R", 100, 0), ("l", 126, 7), ("A", 124, -8)],
        "Symbol": [("∝", 111, 0)],
    }.items():
        for text, x, rise in glyphs:
            book.put(text, x, y + rise, font)
    book.canvas.setLineWidth(0.5)
    book.canvas.line(123, y + 3, 133, y + 3)
    assert last_line(book) == "R ∝ l/A"


@pytest.mark.parametrize(
    ("drawn", "read"),
    [
        ("Schr\xa8odinger", "Schrödinger"),
        ("Schro\xa8dinger", "Schrödinger"),
        ("caf\xb4e", "café"),
        ("cafe\xb4 noir", "café noir"),
        ("na\xa8\u0131ve", "naïve"),
        ("Franc\xb8ais", "Français"),
        ("cafe\u0301", "café"),
        ("a \u0338= b =⇒ c", "a ≠ b ⟹ c"),
    ],
)
def test_letters_that_are_built_from_parts(drawn, read):
    assert tidy(drawn) == read


@pytest.mark.parametrize("tracking", [0.15, 0.2, 0.4])
def test_letters_that_are_spaced_out(draft, tracking):
    book = draft(head="")
    titles = ["Mass and Weight", "A Falling Stone", "Work"]
    for index, title in enumerate(titles, 1):
        book.y -= 30
        drawn = book.canvas.beginText(book.x, book.y)
        drawn.setFont("Helvetica-Bold", 14)
        for letter in f"2.{index} {title}":
            drawn.textOut(letter.strip())
            drawn.moveCursor(pdfmetrics.stringWidth(letter, "Helvetica-Bold", 14) + 14 * tracking, 0)
        book.canvas.drawText(drawn)
        book.y -= 6
        book.prose(2)
    book.line("a b c d e", above=8)
    sections = book.parse()
    assert [(each.number, each.title) for each in sections] == [(f"2.{n}", each) for n, each in enumerate(titles, 1)]
    assert sections[-1].text.endswith("a b c d e")
