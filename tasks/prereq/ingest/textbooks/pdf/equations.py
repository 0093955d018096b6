"""Put in order the characters of formulas from equation editors, which draw them font by font: "R l ∝" for "R ∝ l"."""

import ctypes
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from prereq.ingest.textbooks.lines import Line, Style, is_wordless
from prereq.ingest.textbooks.pdf.symbols import is_symbol_font
from prereq.ingest.textbooks.scripts import is_script_size, scripted

_SPACED_SIGNS = set("=+\u2212×∝≡≈≅≠<>≤≥→±")  # noqa: RUF001
_ONE_TERM = re.compile(r"\([^()]*\)|[^ /]+")


class Glyph(NamedTuple):
    left: float
    right: float
    y: float
    text: str
    style: Style
    is_fraction: bool = False


class Bar(NamedTuple):
    left: float
    right: float
    y: float


def formula_groups(lines: list[Line]) -> Iterator[tuple[int, int, bool]]:
    """Divides a page's lines, in the order drawn, into stretches (start, stop, whether it is a formula)."""
    signs = [line for line in lines if not line.style.is_code and ("=" in line.text or _has_symbols(line))]
    start = 0
    for index, line in enumerate(lines if signs else ()):
        if index < start or not _is_piece(line, signs):
            continue
        stop = index + 1
        while stop < len(lines) and _is_piece(lines[stop], signs) and _adjoins(lines[stop], lines[index:stop]):
            stop += 1
        group = lines[index:stop]
        is_stacked = any(0.3 < abs(line.y - other.y) / line.style.size < 1.6 for other in group)
        if any(map(_has_symbols, group)) or (is_stacked and any(_is_beside(each, signs) for each in group)):
            yield from [(start, index, False), (index, stop, True)]
            start = stop
    yield start, len(lines), False


def _has_symbols(line: Line) -> bool:
    return any(is_symbol_font(span.style.font) and span.text.strip(" •") for span in line.all_spans)


def _is_piece(line: Line, signs: list[Line]) -> bool:
    """The words above and below a fraction's bar count too."""
    return len(line.text) < 60 and not line.style.is_code and (is_wordless(line.text) or _is_beside(line, signs))


def _is_beside(line: Line, signs: list[Line]) -> bool:
    """Whether it stands half a line above or below an equals sign, and not far to its right."""
    size = line.style.size
    return any(
        0.35 * size < abs(line.y - sign.y) < 1.1 * size and sign.left - size < line.left < sign.right + 3 * size
        for sign in signs
    )


def _adjoins(line: Line, group: list[Line]) -> bool:
    size = min(line.style.size, 14)
    return line.style.size < 3 * group[0].style.size and any(
        abs(line.y - other.y) < 2.2 * size and line.left < other.right + 8 * size and other.left < line.right + 8 * size
        for other in group[-12:]
    )


def fraction_bars(loaded: Any) -> list[Bar]:
    """A page's thin level strokes, shortest first. As in `TextPage`, y grows downwards."""
    left, bottom, right, top = corners = [ctypes.c_float() for _ in range(4)]
    bars = []
    for index in range(min(pdfium.FPDFPage_CountObjects(loaded), 5000)):
        drawn = pdfium.FPDFPage_GetObject(loaded, index)
        if pdfium.FPDFPageObj_GetType(drawn) == pdfium.FPDF_PAGEOBJ_PATH:
            pdfium.FPDFPageObj_GetBounds(drawn, *corners)
            if top.value - bottom.value < 2 and 3 < right.value - left.value < 200:
                bars.append(Bar(left.value, right.value, -(top.value + bottom.value) / 2))
    return sorted(bars, key=lambda bar: bar.right - bar.left)


def formulas(glyphs: list[Glyph], bars: list[Bar]) -> Iterator[Glyph]:
    """A formula for each baseline, from the top."""
    styles = Counter(glyph.style for glyph in glyphs if glyph.text.isalnum()) or Counter([glyphs[0].style])
    style = max(styles, key=lambda each: styles[each] * each.size**3)
    for bar in bars:
        glyphs = _with_fraction(glyphs, bar, style)
    baselines: list[float] = []
    for y, _ in Counter(round(glyph.y) for glyph in glyphs if not is_script_size(glyph.style, style)).most_common():
        if all(abs(y - other) > 0.6 * style.size for other in baselines):
            baselines.append(y)
    rows: dict[float, list[Glyph]] = {y: [] for y in sorted(baselines)}
    for glyph in glyphs:
        rows[min(baselines, key=lambda y: abs(y - glyph.y))].append(glyph)
    for baseline, row in rows.items():
        yield Glyph(min(row).left, max(glyph.right for glyph in row), baseline, _written(row, style), style)


def _with_fraction(glyphs: list[Glyph], bar: Bar, style: Style) -> list[Glyph]:
    near = [glyph for glyph in glyphs if abs(glyph.y - bar.y) < 1.6 * style.size]
    inside = [glyph for glyph in near if bar.left - 1 < glyph.left < bar.right - 1]
    above = [
        glyph
        for glyph in inside
        if glyph.y < bar.y + 1 and (bar.y - glyph.y < style.size or is_script_size(glyph.style, style))
    ]
    below = [glyph for glyph in inside if glyph.y >= bar.y + 1]
    if not above or not below:
        return glyphs
    parts = (_written(part, style) for part in (above, below))
    text = "/".join(part if _ONE_TERM.fullmatch(part) else f"({part})" for part in parts)
    fraction = Glyph(bar.left - 3, bar.right + 3, bar.y + 0.27 * style.size, text, style, is_fraction=True)
    return [*(glyph for glyph in glyphs if glyph not in above and glyph not in below), fraction]


def _written(glyphs: list[Glyph], style: Style) -> str:
    """Glyphs that share a baseline, with their superscripts and subscripts."""
    full = [glyph.y for glyph in glyphs if not is_script_size(glyph.style, style)] or [glyphs[0].y]
    baseline = sorted(full)[len(full) // 2]
    terms: list[Glyph] = []
    for rise, group in groupby(sorted(glyphs), lambda glyph: _rise(glyph, baseline, style)):
        run = list(group)
        if rise and terms:
            script = scripted("".join(glyph.text for glyph in run), rise, style)
            terms[-1] = terms[-1]._replace(right=run[-1].right, text=terms[-1].text + script)
        else:
            terms += run
    text = ""
    for before, term, after in zip([None, *terms], terms, [*terms[1:], None], strict=False):
        if before and (term.left - before.right > 0.22 * style.size or "_" in before.text or "^" in before.text):
            text += " "
        is_factor = term.is_fraction and after and after.text[0].isalnum()
        is_operator = term.text in _SPACED_SIGNS and (
            before.text not in {*_SPACED_SIGNS, "("} if before else term.text == "="
        )
        text += f"({term.text})" if is_factor else f" {term.text} " if is_operator else term.text
    return " ".join(text.split())


def _rise(glyph: Glyph, baseline: float, style: Style) -> float:
    if not is_script_size(glyph.style, style) or abs(baseline - glyph.y) < 1:
        return 0
    return style.size * (0.4 if glyph.y < baseline else -0.4)
