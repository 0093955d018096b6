"""The characters that symbol fonts stand for, where the file gives only their codes."""

import re
from functools import lru_cache

# Adobe's Symbol encoding, from 0x20 and from 0xA0. A dot past 0x7E is a piece of a large bracket, or unused.
_SYMBOL_LOW = " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"  # noqa: RUF001
_SYMBOL_HIGH = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…..↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑...........⟩∫∫............"  # noqa: RUF001
_SYMBOL = dict(enumerate(_SYMBOL_LOW, 0x20)) | {code: sign.strip(".") for code, sign in enumerate(_SYMBOL_HIGH, 0xA0)}
# TeX's fonts of signs and of large operators. Only these glyphs have names that PDFium does not know.
_TEX_SIGNS = dict(zip(b"\x0c\x1c\x1d\x300367<=>bcdehikmtuvw", "⊙≪≫′′∋\u0338↦ℜℑ⊤⌊⌋⌈⌉⟨⟩‖⇕⊔⊓⊑⊒", strict=True))  # noqa: RUF001
_TEX_LARGE = dict.fromkeys(range(0x80), "") | {
    code: sign
    for sign, codes in {
        **{"(": b"\x00\x10\x12", ")": b"\x01\x11\x13!", "[": b'\x02\x14"h', "]": b"\x03\x15#i"},
        **{"{": b"\x08\x1a(n", "}": b"\t\x1b)o", "∑": b"PX", "∏": b"QY", "∫": b"RZ", "∮": b"HI", "⋃": b"S["},  # noqa: RUF001
        **{"⋂": b"T\\", "⨁": b"LM", "⨂": b"NO", "√": b"pqrs"},
    }.items()
    for code in codes
}
_TEX_ITALICS = {0x60: "ℓ", 0x22: "ε", 0x23: "ϑ", 0x25: "ϱ", 0x27: "φ", 0x0F: "ϵ", 0x7E: ""}  # noqa: RUF001
_BULLETS = dict.fromkeys(range(0x21, 0x100), "•") | dict.fromkeys([0xE0, 0xE8, 0xF0], "→") | {0xFB: "✗", 0xFC: "✓"}
_TEX_TEXT = re.compile(r"CM[A-Z]+\d|SF[A-Z]{2}\d|LM[A-Z]|Nimbus|URW")
_TABLES = {
    re.compile(r"^(?:standard)?sym(?:bol|l)(?:mt|ps|s|std|itc|prop)*(?:[-,]|\d|$)", re.IGNORECASE): _SYMBOL,
    re.compile(r"^(?:cmb?sy|lmmathsymbols|[tp]xsys?$)", re.IGNORECASE): _TEX_SIGNS,
    re.compile(r"^(?:cmex|lmmathextension|[tp]xexs?$)", re.IGNORECASE): _TEX_LARGE,
    re.compile(r"^(?:cmmi|lmmathitalic)", re.IGNORECASE): _TEX_ITALICS,
    re.compile(r"wingdings|webdings|dingbats", re.IGNORECASE): _BULLETS,
}


@lru_cache(maxsize=1024)
def symbol_table(font: str) -> dict[int, str] | None:
    return next((table for name, table in _TABLES.items() if name.search(font)), None)


def is_symbol_font(font: str) -> bool:
    return symbol_table(font) is _SYMBOL


def is_tex_font(font: str) -> bool:
    return symbol_table(font) in (_TEX_SIGNS, _TEX_LARGE, _TEX_ITALICS) or bool(_TEX_TEXT.match(font))


def symbol(glyph: str, table: dict[int, str], is_unmapped: bool) -> str:
    """A glyph that the file does map may still be mapped to its code: as a private character, or a Latin letter."""
    code = ord(glyph)
    if 0xF020 <= code <= 0xF0FF:
        return table.get(code - 0xF000, glyph)
    is_code = is_unmapped or table is _BULLETS or (table is _SYMBOL and glyph.isascii() and glyph.isalpha())
    return table.get(code, glyph) if is_code else glyph
