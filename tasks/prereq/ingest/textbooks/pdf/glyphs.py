"""Plain letters for ligatures and for glyphs that a font leaves unnamed."""

import re
import string
import unicodedata

from prereq.ingest.textbooks.lines import UNMAPPED

# Where a font has no Unicode map, PDFium gives the glyph's number. These are the numbers in two widespread cases.
_TEX = {0x0B: "ff", 0x0C: "fi", 0x0E: "ffi", 0x0F: "ffl", 0x1B: "ff", 0x1C: "fi", 0x1D: "fl", 0x1E: "ffi", 0x1F: "ffl"}
_TEX_TEXT_FONT = re.compile(r"|F\d+|(?i:cm(r|b|ti|sl|ss)|ec|sf).*")
_CALIBRI = {
    **{0x14C: "ft", 0x19E: "tf", 0x19F: "ti", 0x1A9: "tt", 0x1AA: "ttf", 0x1AB: "tti"},
    **dict(enumerate(string.digits, 0x3EC)),
    **dict(
        zip(
            b"\x83\x90\x91\x9b\xa5\xa6\xab\xae\xbd\xc3\xc4\xca\xd6\xd8\xd9\xdd\xe3\xe7",
            "abcefghilmnopqrstu",
            strict=True,
        )
    ),
}
SUSPECT = re.compile("[\x01-\x08\x0b-\x1f\x80-\u03ff]")

_UNUSUAL = re.compile("[^ -~\xb0-\xb3\xb9\xc0-\xff\u0391-\u03c9\u2010-\u2027\u2070-\u208e\u2200-\u2207\u2209-\u22ff]")
_PRIVATE = re.compile(f"(?<!{UNMAPPED})[\ue000-\uf8ff]")
_UNPRINTED = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]|[\u200b\ufeff\ufffd\uffff]|\xad(?!$)")
_LIGATURE = re.compile("[\ufb00-\ufdcf\ufe70-\ufefc\u2f00-\u2fdf]+")  # also Arabic letter forms and CJK radicals
_ACCENTS = dict(
    zip(
        "\xa8\xb4\u02c6\u02dc\xb8\u02c7\u02d8\u02da\xaf\u02d9\u02dd\u02db\u02cb",
        "\u0308\u0301\u0302\u0303\u0327\u030c\u0306\u030a\u0304\u0307\u030b\u0328\u0300",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{''.join(_ACCENTS)}]")
_LOOSE_ACCENT = re.compile(f"([A-Za-z\u0131]?)([{''.join(_ACCENTS)}])( ?)([A-Za-z\u0131]?)")
# TeX's grave accent is the backquote, which between letters is nothing else. French has it on "a" alone, too.
_GRAVE = re.compile(r"(?<=[A-Za-z])`(?=[aeiouAEIOU\u0131])|(?<![^ (])`(?=[aeAE] )")
_QUOTED = re.compile(r"(?<!\w)`[^`]+`(?!\w)")
_STRUCK = re.compile("\u0338 ?([=<>\u2208-\u2287])")  # TeX draws the stroke of "≠" first
_BUILT = {"∈/": "∉", "/∈": "∉", "↦→": "↦", "=⇒": "⟹", "⇐⇒": "⟺", "⇐=": "⟸", "\u2212→": "⟶", "←\u2212": "⟵", "←→": "⟷"}
_IN_PARTS = re.compile("|".join(_BUILT))
_BRACKET_PIECE = re.compile("[\uf8e5-\uf8fe\u239b-\u23ae]")


def name_glyph(glyph: str, font: str) -> str:
    if "Calibri" in font and ord(glyph) in _CALIBRI:
        return _CALIBRI[ord(glyph)]
    if ord(glyph) in _TEX and _TEX_TEXT_FONT.fullmatch(font):
        return _TEX[ord(glyph)]
    return glyph if "\xa0" <= glyph <= "\xff" else UNMAPPED + chr(0xE000 + ord(glyph))


def tidy(text: str, is_code: bool = False) -> str:
    """Expand ligatures, join accents to their letters and drop what does not print."""
    text = text.replace("\ufffe", "-")
    if "`" in text and not is_code and not _QUOTED.search(text):
        text = _GRAVE.sub("\u02cb", text)
    if not (text.isascii() and text.isprintable()) and _UNUSUAL.search(text):
        text = _UNPRINTED.sub("", text)
        text = _STRUCK.sub("\\1\u0338", _BRACKET_PIECE.sub("", text))
        text = _PRIVATE.sub(UNMAPPED + r"\g<0>", text)
        text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
        text = unicodedata.normalize("NFC", _LOOSE_ACCENT.sub(_accented, text) if _ACCENT.search(text) else text)
        return " ".join(_IN_PARTS.sub(lambda found: _BUILT[found[0]], text).split())
    return " ".join(text.split()) if "  " in text else text.strip()


def _accented(found: re.Match[str]) -> str:
    """An accent may be drawn as a character of its own: before its letter in TeX, and after it elsewhere."""
    before, accent, space, after = found.groups()
    first, second = (
        unicodedata.normalize("NFC", each.replace("\u0131", "i") + _ACCENTS[accent]) for each in (before, after)
    )
    is_before, is_after = bool(before) and len(first) == 1, bool(after) and len(second) == 1
    if is_after and not (
        is_before
        and (space or (before.lower() in "aeiou" and accent in "\xa8\xb4" and after not in "aeiouAEIOU\u0131"))
    ):
        return before + second
    return first + space + after if is_before else found[0]
