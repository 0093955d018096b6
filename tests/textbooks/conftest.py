"""Draws small books. Their sentences are model-written."""

import random
from itertools import count

import pytest
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from prereq.core.settings.parser_options import Options
from prereq.ingest.textbooks.sections import parse_book

WORDS = "the a force body moves along its path when energy is given to water and heat flows from one place of rest"
BLUE, BLACK = (0, 0.55, 0.85), (0, 0, 0)
TOP, BOTTOM, LEADING = 760, 70, 12.5


class Draft:
    """Flows text down the columns of each page, and remembers its headings and sentences."""

    def __init__(self, path, columns=1, by_rows=False, unit_size=False, head="Physics", bookmarks=False, **options):
        self.path, self.canvas = path, Canvas(str(path), pagesize=(595, 842), invariant=True, **options)
        self.columns, self.by_rows, self.unit_size, self.head, self.bookmarks = (
            columns,
            by_rows,
            unit_size,
            head,
            bookmarks,
        )
        self.width = (475 - 18 * (columns - 1)) / columns
        self.page, self.column, self.y, self.top = 1, 0, TOP, TOP
        self.waiting, self.headings, self.sentences = [], [], []
        self.random, self.serial = random.Random(0), count(1)

    @property
    def x(self):
        return 60 + self.column * (self.width + 18)

    def put(self, text, x, y, font="Times-Roman", size=10.5, colour=BLACK):
        self.waiting.append((y, x, text, font, size, colour))

    def line(self, text, font="Times-Roman", size=10.5, colour=BLACK, above=0, indent=0):
        self.make_room(above + max(LEADING, 1.2 * size))
        self.y -= above + max(LEADING, 1.2 * size)
        self.put(text, self.x + indent, self.y, font, size, colour)

    def mixed(self, *pieces, above=0):
        """One line. A piece is text, or (text, font), or (text, font, size, rise)."""
        self.line("", above=above)
        x = self.x
        for piece in pieces:
            given = (piece,) if isinstance(piece, str) else piece
            text, font, size, rise = (*given, *("", "Times-Roman", 10.5, 0)[len(given) :])
            self.put(text, x, self.y + rise, font, size)
            x += stringWidth(text, font, size)

    def make_room(self, height):
        if self.y - height < BOTTOM:
            self.column, self.y = self.column + 1, self.top
            if self.column == self.columns:
                self.turn()

    def heading(self, level, title, number="", font="Helvetica-Bold", size=13, colour=BLACK, above=12):
        self.make_room(80)
        for index, text in enumerate(simpleSplit(f"{number} {title}".strip(), font, size, self.width)):
            self.line(text, font, size, colour, 0 if index else above)
        self.y -= 3
        self.headings.append((level, title, self.page))
        if self.bookmarks:
            self.canvas.bookmarkPage(key := str(len(self.headings)))
            self.canvas.addOutlineEntry(f"{number} {title}".strip(), key, level - 1)

    def sentence(self):
        words = " ".join(self.random.choices(WORDS.split(), k=self.random.randint(9, 18)))
        return f"{words.capitalize()} s{next(self.serial)}x."

    def prose(self, paragraphs=2):
        for _ in range(paragraphs):
            sentences = [self.sentence() for _ in range(4)]
            self.sentences += sentences
            for index, text in enumerate(simpleSplit(" ".join(sentences), "Times-Roman", 10.5, self.width - 12)):
                self.line(text, indent=0 if index else 12)

    def turn(self):
        if self.head:
            self.put(self.head, 60, 800, size=9)
            self.put(str(self.page + 40), 520, 800, size=9)
        for y, x, text, font, size, colour in (
            sorted(self.waiting, key=lambda w: (-w[0], w[1])) if self.by_rows else self.waiting
        ):
            scale = size if self.unit_size else 1
            drawn = self.canvas.beginText()
            drawn.setFont(font, size / scale)
            drawn.setFillColorRGB(*colour)
            drawn.setTextTransform(scale, 0, 0, scale, x, y)
            drawn.textOut(text)
            self.canvas.drawText(drawn)
        self.canvas.showPage()
        self.waiting, self.page, self.column, self.y, self.top = [], self.page + 1, 0, TOP, TOP

    def save(self):
        if self.waiting:
            self.turn()
        self.canvas.save()
        return self.path

    def parse(self, **options):
        return parse_book(self.save(), Options(**options))

    def school_chapter(self, numbered=True):
        """Modest coloured headings, among examples, captions and exercises that are numbered like sections."""
        self.put("Chapter Five", 230, 745, "Helvetica-Bold", 14, BLUE)
        self.put("Laws of Motion", 200, 705, "Helvetica-Bold", 22, BLUE)
        self.headings.append((1, "Laws of Motion", 1))
        self.y = self.top = 660
        titles = ["INERTIA", "MOMENTUM", "THE SECOND LAW OF MOTION AND ITS USE IN EVERYDAY LIFE", "FRICTION", "CIRCLES"]
        for index, title in enumerate(titles, 1):
            self.heading(2, title, f"5.{index}" * numbered, "Times-Bold", 11, BLUE, above=9)
            self.prose(3)
            self.line(f"Fig. 5.{index} A block on a slope", "Times-BoldItalic", 9, above=60, indent=30)
            self.line(f"Example 5.{index}", "Times-Bold", colour=BLUE, above=9)
            self.prose(1)
            self.line(f"Activity 5.{index}", "Helvetica-Bold", 14, BLUE, above=9)
            self.prose(2)
            for part, subtitle in enumerate(["Rolling bodies", "Sliding bodies"][: index % 3], 1):
                self.heading(3, subtitle, f"5.{index}.{part}" * numbered, "Times-Bold", 10.5, above=8)
                self.prose(3)
        self.heading(2, "EXERCISES", "", "Times-Bold", 11, BLUE)
        for index in range(1, 9):
            first, *rest = simpleSplit(f"{self.sentence()} {self.sentence()}", "Times-Roman", 10.5, self.width - 30)
            self.line(f"5.{index}", "Times-Bold", above=5)
            self.put(first, self.x + 22, self.y)
            for text in rest:
                self.line(text, indent=22)
        return self

    def whole_book(self, chapters=("Numbers", "Fractions", "Motion")):
        for index, title in enumerate(chapters, 1):
            self.heading(1, title, f"Chapter {index}", size=22)
            self.prose(2)
            for part, name in enumerate(["Meaning of", "Rules for", "Uses of"], 1):
                self.heading(2, f"{name} {title.lower()}", f"{index}.{part}")
                self.prose(8)
            self.turn()
        return self


@pytest.fixture
def draft(tmp_path):
    return lambda name="book.pdf", **options: Draft(tmp_path / name, **options)
