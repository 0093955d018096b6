"""Find what stands before a book's teaching (cover, imprint, preface and the like), and after its end."""

import re
from typing import NamedTuple

from prereq.ingest.textbooks.lines import Heading
from prereq.ingest.textbooks.text_kinds import is_about_the_book
from prereq.ingest.textbooks.titles import is_opening_title

FRONT_MATTER = "front_matter"

_IMPRINT = re.compile(r"\bISBN\b|all rights reserved|©|\bcopyright\b.{0,30}\d{4}|creative commons", re.IGNORECASE)
_COVER_PAGES = 8


class RawSection(NamedTuple):
    """What is known of a section before its kind, in any format."""

    heading: Heading  # where a book has no pages, its files count as pages
    lines: list[str]
    is_listed: bool = False  # in the book's table of contents
    has_roman_page: bool = False
    is_sparse: bool = False  # its pages are nearly empty
    marked: str | None = None  # the kind that the file's own markup gives it

    @property
    def size(self) -> int:
        return sum(map(len, self.lines))


def opening_length(sections: list[RawSection], kinds: list[str | None]) -> int:
    """How many sections are front matter. `kinds` are those that their own titles and text give."""
    first = _first_chapter(sections, kinds)
    sizes = [section.size for section in sections]
    has_chapters = first < len(sections)
    marked = [index for index in range(first) if _is_marked(sections[index], index, has_chapters)]
    if not has_chapters:  # a chapter may have contents or thanks of its own
        top = sections[0].heading.level
        marked = [
            at for at in marked if sections[at].has_roman_page or sections[at].heading.level <= top or not kinds[at]
        ]
    is_alone = not has_chapters and any(kinds[index] for index in marked)
    if is_alone and sum(sizes[index] for index in marked) > 0.4 * sum(sizes):
        return first  # the front matter is a file of its own
    marked = [index for index in marked if sum(sizes[:index]) < 0.25 * sum(sizes)]
    if not any(kinds[index] for index in marked):  # an article or a handout may open with a notice of copyright
        marked = [index for index in marked if sum(sizes[: index + 1]) < 0.1 * sum(sizes)]
    length = marked[-1] + 1 if marked else 0
    if prefaces := [index for index in marked if is_opening_title(sections[index].heading.title)]:
        length = max(length, _end_of_preface(sections[:first], prefaces[-1], sum(sizes)))
    if first and has_chapters and not sections[0].heading.title and sections[1].heading.level == 1:
        length = max(length, int(sizes[0] < 0.1 * sum(sizes)))  # a title page
    while length < first and not kinds[length] and _is_cover(sections[length]):
        length += 1
    return length if length < len(kinds) else 0


def closing_length(sections: list[RawSection], kinds: list[str]) -> int:
    """How many sections follow the index, the answers or the bibliography, as a publisher's advertisements do."""
    sizes = [section.size for section in sections]
    for length, index in enumerate(reversed(range(len(sections)))):
        if kinds[index] in ("index", "answers", FRONT_MATTER):
            is_apart = length and sections[index + 1].heading.page > sections[index].heading.page
            return length if is_apart and sum(sizes[index + 1 :]) < 0.1 * sum(sizes) else 0
        if sections[index].heading.number or sections[index].is_listed or kinds[index] != "teaching":
            break
    return 0


def is_imprint(lines: list[str]) -> bool:
    """Whether a text is largely a notice of copyright."""
    notices = [line for line in lines[:30] if _IMPRINT.search(line)]
    size = sum(map(len, lines))
    return size < 1500 and sum(map(len, notices)) > 0.4 * size and any(re.search(r"\d{4}", line) for line in notices)


def _first_chapter(sections: list[RawSection], kinds: list[str | None]) -> int:
    """The first numbered heading, but for those inside a preface, after which the numbering starts again."""
    numbered = [index for index, each in enumerate(sections) if _is_numbered(each.heading) and not kinds[index]]
    if not numbered:
        return len(sections)
    first = sections[numbered[0]].heading
    prefaces = [each.heading.level for each in sections[: numbered[0]] if is_opening_title(each.heading.title)]
    top = prefaces[-1] if prefaces else first.level - is_about_the_book(sections[numbered[0]].lines)
    after = next((index for index in numbered if sections[index].heading.level <= top), numbered[0])
    starts_again = sections[after].heading.number in (first.number, "1")
    return after if starts_again else numbered[0]


def _end_of_preface(sections: list[RawSection], preface: int, book_size: int) -> int:
    """Its subsections are part of it, unless they are so long that they must be chapters under a smaller heading."""
    top = sections[preface].heading.level
    end = next((at for at in range(preface + 1, len(sections)) if sections[at].heading.level <= top), len(sections))
    return end if sum(each.size for each in sections[preface + 1 : end]) < 0.25 * book_size else preface + 1


def _is_numbered(heading: Heading) -> bool:
    """ "Part I" may be the name of a volume."""
    is_volume = heading.number == "I" and not heading.is_chapter
    return bool(heading.number) and not is_volume and (heading.is_chapter or heading.level == 1 or heading.is_dotted)


def _is_marked(section: RawSection, index: int, is_before_chapters: bool) -> bool:
    if is_opening_title(section.heading.title) or section.has_roman_page:
        return True
    if is_before_chapters and is_about_the_book(section.lines):
        return True
    is_early = max(section.heading.page, index) <= _COVER_PAGES
    return is_early and section.size < 5000 and any(map(_IMPRINT.search, section.lines))


def _is_cover(section: RawSection) -> bool:
    return section.is_sparse and section.heading.page <= _COVER_PAGES and not section.is_listed
