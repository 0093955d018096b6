"""Join what is drawn in pieces: a drop cap and its word, the parts of a row, and the parts of a formula."""

from dataclasses import replace

from prereq.ingest.textbooks.lines import CELL_GAP, DROP_CAP, Line, Span, is_wordless
from prereq.ingest.textbooks.scripts import is_script_size, scripted


def join_drop_caps(lines: list[Line]) -> list[Line]:
    """Put a large capital that stands alone at the start of the topmost line beside it."""
    for capital in [line for line in lines if len(line.text) == 1 and line.text.isupper()][:20]:
        size = capital.style.size
        beside = [
            line
            for line in lines
            if size > 1.8 * line.style.size
            and -0.8 * size < line.y - capital.y < 0.1 * size
            and -0.2 * size < line.left - capital.right < 0.5 * size
            and (len(line.text) > 10 or (len(line.text) > 2 and line.text.isalpha()))
        ]
        if beside:
            top = min(beside, key=lambda line: line.y)
            whole = replace(top, text=capital.text + DROP_CAP + top.text)
            lines = [whole if line is top else line for line in lines if line is not capital]
    return lines


def join_touching(lines: list[Line]) -> list[Line]:
    """PDFium ends a line at most subscripts. Its pieces are joined before they can be taken for columns."""
    rows = lines[:1]
    for line in lines[1:]:
        last = rows[-1]
        size = last.style.size
        if abs(line.y - last.y) < 0.5 * size and -0.5 * size < line.left - last.right < 0.6 * size:
            _append(last, line, line.left - last.right)
        else:
            rows.append(line)
    return rows


def join_rows(lines: list[Line]) -> list[Line]:
    """A number and its title, an entry and its page, the text around a superscript."""
    rows: list[Line] = []
    for line in lines:
        # The page number of an entry may be drawn after the lines below it.
        for index in range(len(rows) - 1, max(-1, len(rows) - (5 if line.text.isdecimal() else 2)), -1):
            last = rows[index]
            size, gap = last.style.size, line.left - last.right
            if abs(line.y - last.y) < 0.5 * size and gap > -0.5 * size:
                small, large = sorted([size, line.style.size])
                is_other = large > 1.3 * small or (abs(line.y - last.y) > 0.25 * size and last.last != line.first)
                if gap > 25 and is_other and not is_wordless(line.text):
                    continue  # a caption, level with the text
                if not line.text.isdecimal() and (large > 1.3 * small if gap > 25 else line.style.size > 2 * size > 30):
                    continue  # a label in a figure or an ornament, level with a heading
                _append(last, line, gap)
                break
        else:
            rows.append(line)
    return rows


def join_formulas(lines: list[Line]) -> list[Line]:
    """The pieces of a fraction or a sum lie closer to each other than lines of text do."""
    rows: list[Line] = []
    heights: list[float] = []
    for line in lines:
        reach = 0.95 * min(line.style.size, 14)
        is_near = rows and any(abs(line.y - y) < reach for y in heights) and line.left - rows[-1].right < 25
        if is_near and (is_wordless(line.text) or is_wordless(rows[-1].text) or abs(line.y - rows[-1].y) < 0.4 * reach):
            last = rows[-1]
            if last.style.size < 1.3 * line.style.size or len(last.text) > 60 or is_wordless(last.text):
                heights.append(line.y)
                _append(last, line, line.style.size)
                continue
        rows.append(line)
        heights = [line.y]
    return rows


def _append(row: Line, line: Line, gap: float) -> None:
    size, text, spans = row.style.size, line.text, line.all_spans
    if gap < 0.3 * size and is_script_size(line.style, row.style):
        text = scripted(text, row.y - line.y, row.style)
        spans = (Span(text, line.style),)
    if len(text) * line.style.size**3 > len(row.text) * size**3 and not (is_wordless(text) and line.style.size > size):
        main = line
    else:
        main = row
    row.spans = row.all_spans + spans
    row.cells += line.cells - (gap < CELL_GAP * size)
    is_new_word = row.text[-1] == "=" or (text[0].isalpha() and is_script_size(row.last, row.style))
    row.text += " " + text if gap > (0.05 if is_new_word else 0.2) * size else text
    row.left, row.right, row.last = min(row.left, line.left), max(row.right, line.right), line.last
    row.y, row.style = main.y, main.style
