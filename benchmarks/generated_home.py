"""Writes a made-up home. At scale 1 it has 1,000 concepts, 1,500 captioned videos and 20 books."""

import random
import textwrap
from csv import writer
from pathlib import Path

from reportlab.pdfgen.canvas import Canvas

_WORDS = """
acid angle area atom balance bond carbon cell chain charge circle circuit climate current curve cycle density energy
enzyme equation factor field flow force fraction function gas gene graph growth heat index layer light limit line
magnet mass matrix mean metal model motion number orbit particle pattern phase plane power pressure prime process
protein range rate ratio reaction root salt scale sequence series set signal slope solid sound speed sphere state
structure sum surface symmetry system tension theory tissue unit value vector volume wave weight
""".split()  # noqa: SIM905
_SENTENCES = [
    "Recall that the {other} tells us how the {word} changes.",
    "The {own} is what we get when the {other} acts on a {word}.",
    "Now we measure the {own} and compare it with the {word}.",
    "In this example the {word} stays the same, so the {own} is easy to find.",
]
_UNIT = 50  # concepts in a course, most of whose prerequisites lie within it


class Subject:
    """A random curriculum, and texts that mention each concept's prerequisites."""

    def __init__(self, scale: float, seed: int = 0) -> None:
        self.scale, self.draw = scale, random.Random(seed)
        names = {" ".join(self.draw.sample(_WORDS, 3)): None for _ in range(int(1200 * scale))}
        self.names = list(names)[: int(1000 * scale)]
        self.needs = [self._prerequisites(concept) for concept in range(len(self.names))]

    def text(self, concept: int, words: int) -> str:
        own, others = self.names[concept], [self.names[other] for other in self.needs[concept] or [concept]]
        return " ".join(
            self.draw.choice(_SENTENCES).format(own=own, other=self.draw.choice(others), word=self.draw.choice(_WORDS))
            for _ in range(words // 15)
        )

    def _prerequisites(self, concept: int) -> list[int]:
        start = concept - concept % _UNIT
        earlier = range(start, concept) or range(min(concept, 2 * _UNIT))
        return self.draw.sample(earlier, min(2, len(earlier)))


def write_home(root: Path, subject: Subject) -> Path:
    folder, names = root / "sources/collections/generated", subject.names
    (folder / "textbooks").mkdir(parents=True)
    _sheet(folder / "concepts.csv", ["concept", "description"], [(n, subject.text(c, 30)) for c, n in enumerate(names)])
    labelled = [(a, b) for b, needs in enumerate(subject.needs) for a in needs if a % 5 != 4 and b % 5 != 4]
    _sheet(folder / "concept_labels.csv", ["prerequisite", "dependent"], [(names[a], names[b]) for a, b in labelled])
    add_videos(folder, subject, range(int(1500 * subject.scale)))
    for book in range(int(20 * subject.scale)):
        _book(folder / f"textbooks/book {book}.pdf", subject, range(book * _UNIT, (book + 1) * _UNIT))
    return folder


def add_videos(folder: Path, subject: Subject, numbers: range) -> None:
    for number in numbers:
        concept = number % len(subject.names)
        video = folder / f"videos/course {number // _UNIT}/{number % _UNIT + 1} {subject.names[concept]}.mp4"
        video.parent.mkdir(parents=True, exist_ok=True)
        video.write_text(str(number))  # a captioned video is never decoded
        cues = enumerate(textwrap.wrap(subject.text(concept, 420), 80))
        stamps = [f"00:{second // 60:02}:{second % 60:02},000" for second in range(0, 3600, 5)]
        captions = "".join(f"{n + 1}\n{stamps[n]} --> {stamps[n + 1]}\n{cue}\n\n" for n, cue in cues)
        video.with_suffix(".srt").write_text(captions)


def _book(file: Path, subject: Subject, concepts: range) -> None:
    canvas = Canvas(str(file))
    for place, concept in enumerate(concepts):
        chapter, section = place // 5 + 1, place % 5 + 1
        if section == 1:
            canvas.setFont("Helvetica-Bold", 24)
            canvas.drawString(72, 770, f"Chapter {chapter} {subject.names[concept].title()}")
        canvas.setFont("Helvetica-Bold", 15)
        canvas.drawString(72, 730, f"{chapter}.{section} {subject.names[concept].capitalize()}")
        for _ in range(3):
            page = canvas.beginText(72, 700)
            page.setFont("Times-Roman", 11)
            page.textLines(textwrap.wrap(subject.text(concept, 450), 95))
            canvas.drawText(page)
            canvas.showPage()
    canvas.save()


def _sheet(file: Path, header: list[str], rows: list[tuple[str, str]]) -> None:
    with file.open("w") as out:
        writer(out).writerows([header, *rows])
