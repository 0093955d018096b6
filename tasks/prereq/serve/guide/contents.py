"""A collection's grades, books and chapters, and the names by which people ask for them."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import cached_property
from itertools import groupby
from pathlib import PurePosixPath
from typing import NamedTuple

from msgspec.structs import replace

from prereq.core.courses import course_and_part
from prereq.serve.guide.records import Part
from prereq.text.names import match_key

QUERY = """
    with numbers as (
        select file, chapter, arg_min(number, position) as number from sections
        where collection = $1 and level = 1 group by all
    )
    select
        id, kind, coalesce(series, subject) as book, stage, coalesce(chapter, topic), number, file, book_title,
        file_title, position, reading_order
    from resources left join numbers using (file, chapter)
    where collection = $1
    order by stage, min(reading_order) over (partition by book, stage), book, position, chapter, resource
"""
_NO_BOOK = "Other lessons"
_GRADE_FOLDER = re.compile(r"(?:grade|class|year)[ _-]*(\d+)", re.IGNORECASE)


class Resource(NamedTuple):
    id: str
    kind: str | None
    book: str | None
    stage: float | None
    chapter: str | None
    number: str | None  # of the chapter
    file: str | None
    book_title: str | None
    file_title: str | None
    position: float | None
    reading_order: int | None

    def in_its_course(self) -> "Resource":
        """A folder for each week is a chapter, not a course of its own."""
        course, part = course_and_part(self.book) if self.kind == "video" and self.book else (self.book, None)
        return self._replace(book=course, chapter=self.chapter or part)

    @property
    def lecture(self) -> str | None:
        is_numbered = self.kind == "video" and self.position is not None and self.book
        return f"Lecture {self.position:g}" if is_numbered else None

    @property
    def source(self) -> str:
        """How the `place` of its lessons begins."""
        return ", ".join(filter(None, [self.book_title, self.file_title])) if self.book_title else self.file or ""

    @property
    def shelf(self) -> str | None:
        """Its book or course. A folder that is called after its grade, such as "class-09", is that grade."""
        number = _GRADE_FOLDER.fullmatch(self.book or "")
        if number and self.stage == int(number[1]):
            return grade_title(self.stage)
        return "Videos" if self.book == "videos" else self.book

    @property
    def heading(self) -> str | None:
        """What a reader takes from the shelf."""
        title = self.source.removeprefix("textbooks/") if self.kind == "section" else self.shelf
        return title and with_grade(title, self.stage)


class Contents:
    def __init__(self, resources: Iterable[Resource]) -> None:
        self.resources = {each.id: each.in_its_course() for each in resources}
        self.parts: list[Part] = []
        self._spellings: list[tuple[str, Part]] = []

        books = [list(book) for _, book in groupby(self.resources.values(), lambda each: (each.book, each.stage))]
        uses = Counter(book[0].book for book in books)
        for stage, in_grade in groupby(books, lambda book: book[0].stage):
            own = list(in_grade)
            if stage is not None:
                ids = [each.id for book in own for each in book]
                self._add(Part(f"grade {stage:g}", "grade", grade_title(stage), None, stage, ids), _grades(stage))
            for book in own:
                self._add_book(book, is_named_alike=uses[book[0].book] > 1)

    def live_parts(self, items: Container[str]) -> list[Part]:
        """Without the resources that edits have dropped since the release."""
        parts = (replace(part, resources=[id for id in part.resources if id in items]) for part in self.parts)
        return [part for part in parts if part.resources]

    def matches(self, text: str) -> list[Part]:
        """An exact name, or else all that it may mean. "Class 9" is the grade, even if a folder has that name."""
        found = list({part.name: part for part in self._index.get(_key(text), [])}.values())
        return [part for part in found if part.name == text] or [x for x in found if x.kind == "grade"] or found

    def lectures(self, text: str) -> list[str]:
        """The ids of the videos that "lecture 7" may mean."""
        return self._lectures.get(_key(text), [])

    def before(self, resource: str) -> list[str]:
        """What comes earlier in its book or course, and all of earlier grades."""
        if (own := self.resources.get(resource)) is None:  # an edit has brought it back since the release
            return []
        return [
            each.id
            for each in self.resources.values()
            if _is_less(each.stage, own.stage)
            or ((each.book, each.stage) == (own.book, own.stage) and _is_less(each.reading_order, own.reading_order))
        ]

    def _add(self, part: Part, spellings: Iterable[str]) -> None:
        self.parts.append(part)
        self._spellings += [(spelling, part) for spelling in (part.name, *spellings)]

    def _add_book(self, book: list[Resource], is_named_alike: bool) -> None:
        name, stage = book[0].book or _NO_BOOK, book[0].stage
        titles = {each.book_title for each in book}  # a folder's files may each have their own
        title = (len(titles) == 1 and titles.pop()) or book[0].shelf or name
        names = [name, title, *PurePosixPath(name).parts[-1:]]
        name = f"{name}, grade {stage:g}" if is_named_alike and stage is not None else name
        self._add(Part(name, "book", title, None, stage, [each.id for each in book]), names)

        chapters = _chapters(book)
        numbers = Counter(number for number, _ in chapters)
        for (number, heading), ids in chapters.items():
            full = f"{number} {heading}" if number else heading
            own = f"chapter {number}" if number and numbers[number] == 1 else full
            forms = [heading, full, f"chapter {heading}", f"chapter {full}"]
            forms += [f"{word} {number}" for word in ("chapter", "ch") if number]
            places = {*names, *_grades(stage)}
            spellings = [*forms, *(spelling for form in forms for spelling in _within(form, places))]
            self._add(Part(f"{name}: {own}", "chapter", full, name, stage, ids), spellings)

    @cached_property
    def _index(self) -> dict[str, list[Part]]:
        index = defaultdict(list)
        for spelling, part in self._spellings:
            index[_key(spelling)].append(part)
        return index

    @cached_property
    def _lectures(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for each in self.resources.values():
            if form := each.lecture:
                for spelling in (form, *_within(form, PurePosixPath(each.book or "").parts[-1:])):
                    index[_key(spelling)].append(each.id)
        return index


def _chapters(book: list[Resource]) -> dict[tuple[str | None, str], list[str]]:
    """The resources under each number and title. In a book of several files, a file is a chapter unless it has more."""
    chapters: dict[tuple[str | None, str], list[str]] = defaultdict(list)
    files = [list(file) for _, file in groupby(book, lambda each: each.kind == "section" and each.file)]
    titles = Counter(file[0].book_title for file in files)
    for file in files:
        first, numbers = file[0], {each.number for each in file} - {None}
        if first.kind == "section" and len(files) > 1 and len(numbers) <= 1:
            own_title = first.book_title if titles[first.book_title] == 1 else None
            title = own_title or first.chapter or first.file_title or PurePosixPath(first.file or "").stem
            chapters[next(iter(numbers), None), title] += [each.id for each in file]
        else:
            for each in file:
                if each.chapter:
                    chapters[each.number, each.chapter].append(each.id)
    return chapters


def _within(form: str, places: Iterable[str]) -> Iterator[str]:
    for place in places:
        yield from (f"{place} {form}", f"{form} {place}", f"{form} of {place}")


def _key(text: str) -> str:
    return match_key(text.translate(str.maketrans(":,.", "   ")))


def _grades(stage: float | None) -> list[str]:
    if stage is None:
        return []
    return [grade_title(stage), *(f"{word} {stage:g}" for word in ("grade", "class", "year"))]


def grade_title(stage: float) -> str:
    return "Kindergarten" if stage == 0 else f"Degree, year {stage - 12:g}" if stage > 12 else f"Grade {stage:g}"


def with_grade(title: str, stage: float | None) -> str:
    return title if stage is None or grade_title(stage) == title else f"{title} ({grade_title(stage)})"


def _is_less(first: float | None, second: float | None) -> bool:
    return first is not None and second is not None and first < second
