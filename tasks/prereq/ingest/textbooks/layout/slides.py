"""Read a deck of slides: each title starts a section, and what an overlay repeats is read once."""

from collections import defaultdict
from functools import reduce
from itertools import groupby, pairwise

from prereq.ingest.textbooks.lines import Heading, Line, Page, Style, is_wordless, letters, median
from prereq.ingest.textbooks.numbering import is_name, split_number
from prereq.ingest.textbooks.prose import Prose
from prereq.ingest.textbooks.titles import kind_of_title, without_continued

_MAX_CHARACTERS = 900  # on the usual slide


def slide_titles(pages: list[Page], body: Style) -> list[list[Line]]:
    """The lines of each page's title, or nothing at all if the pages are not slides."""
    used = [page for page in pages if page.lines]
    if sum(page.width > 1.2 * page.height for page in used) < 0.9 * len(used):
        return []
    if median(sum(len(line.text) for line in page.lines) for page in used) > _MAX_CHARACTERS:
        return []
    titles = [_title(page, body) for page in pages]
    return titles if sum(map(bool, titles)) > 0.6 * len(used) else []


def without_template(pages: list[Page], titles: list[list[Line]], body: Style) -> list[list[Line]]:
    """Each slide's own lines: not its title, the small print at its edges, or what stands under most titles."""
    names = [" ".join(line.text for line in title) for title in titles]
    under = defaultdict(set)
    for page, name in zip(pages, names, strict=True):
        for line in page.lines:
            under[letters(line.text), round(line.y / 5)].add(name)
    enough = max(3, 0.6 * len(set(names)))
    return [
        [
            line
            for line in page.lines
            if line not in title and len(under[letters(line.text), round(line.y / 5)]) < enough
            if line.style.size > 0.8 * body.size or 0.1 * page.height < line.y < 0.94 * page.height
        ]
        for page, title in zip(pages, titles, strict=True)
    ]


def join_slides(titles: list[list[Line]], pages: list[list[Line]], prose: Prose) -> tuple[list[Line], list[Heading]]:
    """The deck's lines, and its headings. A slide with the last one's title, or with none, goes on with it."""
    names: list[str] = []
    for title in titles:
        name = without_continued(reduce(prose.join, [line.text for line in title if line.text] or [""]))
        names.append(name or (names[-1] if names else ""))
    lines: list[Line] = []
    headings = []
    for name, group in groupby(range(len(pages)), names.__getitem__):
        slides = list(group)
        text = [line for one, other in pairwise(slides) for line in _not_repeated(pages[one], pages[other])]
        text += pages[slides[-1]]
        if name:
            title, numbered = titles[slides[0]], split_number(name)
            # A title alone opens a part of the talk, unless it is a pause such as "Questions?".
            start, level = len(lines), 2 if text or kind_of_title(name) else 1
            lines += title
            headings.append(Heading(start, len(lines), slides[0] + 1, level, numbered.number, numbered.title or name))
        lines += text
    if not any(each.level == 1 < next_one.level for each, next_one in pairwise(headings)):
        headings = [each._replace(level=1) for each in headings]
    return lines, [each._replace(is_chapter=each.level == 1) for each in headings]


def _title(page: Page, body: Style) -> list[Line]:
    """The largest words near the top, or anywhere on a slide that has few lines."""
    limit = page.height * (0.3 if len(page.lines) > 6 else 0.7)
    lines = sorted((line for line in page.lines if line.y < limit), key=lambda line: (round(line.y), line.left))
    worded = [line for line in lines if not is_wordless(line.text) or (line.text[1:] and is_name(line.text))] or lines
    if not worded:
        return []
    top = max(worded, key=lambda line: line.style.size)
    is_marked = top.style.size >= body.size and (top.style.bold, top.style.colour) != (body.bold, body.colour)
    if top.style.size < 1.1 * body.size and not (is_marked and top.y < 0.25 * page.height):
        return []
    title = [top]
    for line in lines[lines.index(top) + 1 :]:
        is_alike = abs(line.style.size - top.style.size) < 0.5 and line.style.bold == top.style.bold
        if is_alike and line.y - title[-1].y < 1.5 * top.style.size:
            title.append(line)
    return title


def _not_repeated(slide: list[Line], following: list[Line]) -> list[Line]:
    """If the next slide holds much of this one, it is its next step. It may also complete a line."""
    text = "\n".join(line.text for line in following)
    gone = [line for line in slide if line.text not in text]
    return gone if len(gone) <= 0.6 * len(slide) else slide
