"""Leave out printed tables of contents, and keep the titles that they list as evidence of what is a heading."""

import re
from itertools import pairwise

from prereq.ingest.textbooks.lines import Line, Style, letters
from prereq.ingest.textbooks.numbering import split_number, title_key

_PAGE = re.compile(r"[\s.·…_](\d{1,4}|[ivxl]{1,6})(?:\s?[-\u2013]\s?\d{1,4})?$")
_LEADER = re.compile(r"(?:[.·…_] ?){4}")
_MAX_BETWEEN = 4  # lines between two entries: a part's name, an author, a wrapped title


def without_contents(pages: list[list[Line]], body: Style) -> tuple[list[list[Line]], set[str]]:
    """The pages that remain, and the `title_key` of each entry."""
    kept, listed = [], set()
    printed: set[str] = set()
    follows_contents = False
    for lines in pages:
        entries = _entries(lines)
        if len(entries) < (1 if follows_contents else 4) or not _ascend(entries):
            follows_contents = False
            kept.append(lines)
            continue
        titles = [title for _, title, _ in entries]
        start, stop = entries[0][0], entries[-1][0] + 1
        has_leaders = sum(bool(_LEADER.search(lines[index].text)) for index, _, _ in entries) > 0.4 * len(entries)
        if not has_leaders and not printed:
            printed = {title_key(line.text) for page in pages for line in page if _may_be_title(line, body)}
        # A table's last column may ascend too, but its rows are not printed again as titles.
        # The front matter may be a file of its own, and then only the numbers of the sections show what this is.
        are_sections = sum(split_number(title).depth > 1 for title in titles) > max(4, 0.6 * len(titles))
        are_printed = sum(title_key(title) in printed for title in titles) > 0.4 * len(titles)
        follows_contents = has_leaders or are_sections or are_printed
        if not follows_contents:
            kept.append(lines)
            continue
        for index, title, _ in entries:
            listed |= {title_key(title), title_key(f"{lines[index - 1].text} {title}")}
        listed |= {title_key(line.text) for line in lines[start:stop]}
        before, after = lines[:start], lines[stop:]
        opens_chapter = any(split_number(line.text).number and line.style.size > 1.5 * body.size for line in before)
        is_whole_page = len(before) <= _MAX_BETWEEN and len(after) <= _MAX_BETWEEN and not opens_chapter
        # Above the entries of a whole page stands the word for "Contents". Above a chapter's own list, its title.
        kept.append([] if is_whole_page else before + after)
    return kept, listed - {""}


def _entries(lines: list[Line]) -> list[tuple[int, str, int]]:
    """The longest run of lines that end in a page number, as (index, title, page)."""
    runs: list[list[tuple[int, str, int]]] = [[]]
    for index, line in enumerate(lines):
        if not (line.text[-1].isdigit() or line.text[-1] in "ivxl") or not (found := _PAGE.search(line.text[-20:])):
            continue
        title = line.text[: -len(found[0])].rstrip(" .·…_")
        if len(letters(title)) < max(2, 0.4 * len(title)):
            continue
        if runs[-1] and index - runs[-1][-1][0] > _MAX_BETWEEN + 1:
            runs.append([])
        runs[-1].append((index, title, int(found[1]) if found[1].isdecimal() else 0))
    return max(runs, key=len)


def _ascend(entries: list[tuple[int, str, int]]) -> bool:
    """The page numbers of an index do not."""
    steps = [a[2] <= b[2] for a, b in pairwise(entries)]
    return sum(steps) >= 0.85 * len(steps)


def _may_be_title(line: Line, body: Style) -> bool:
    is_marked = line.style != body or line.text[0].isdigit() or line.text.isupper()
    return is_marked and line.style.size >= 0.95 * body.size and not line.text[-1].isdigit()
