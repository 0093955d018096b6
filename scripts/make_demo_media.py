"""Makes the sample home's textbooks, videos and clickstream.

Run it from the repository's root, after `pip install piper-tts`. The voice is Piper's en_US-ljspeech-medium.
"""

import csv
import random
import re
from pathlib import Path

import av
import numpy as np
from PIL import Image, ImageDraw, ImageFont
from piper import PiperVoice, SynthesisConfig
from reportlab.lib.pagesizes import A5
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Spacer

from prereq.core.hub import model_folder
from prereq.text.mentions import words

SOURCES = Path("tasks/prereq/demo/home/sources")
SCHOOL = SOURCES / "collections/school"
BOOKS = {
    "school": ("From Numbers to Motion", "Numbers to Motion.pdf"),
    "biology": ("Cells and Inheritance", "Cells and Inheritance.pdf"),
}
VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"

CAPTIONED = {
    "01 Speed": [
        "Speed is the ratio of the distance travelled to the time taken.",
        "Walk six metres in three seconds, and your speed is two metres per second.",
        "To find a speed, measure a length and a time, and divide.",
    ],
    "02 Velocity": [
        "Velocity is speed in a stated direction, so it is a vector.",
        "Two cars can have the same speed and opposite velocities.",
        "Turn a corner, and your velocity changes even if your speed does not.",
    ],
}
UNCAPTIONED = {
    "03 Acceleration": [
        "Acceleration is the change in velocity divided by the time it takes.",
        "When a bus gains speed, slows down or turns, it has an acceleration.",
    ]
}


def make_book(collection: str, title: str, file: str) -> None:
    """A book with no outline, so that the demo finds its headings from their look."""
    body = ParagraphStyle("body", fontName="Times-Roman", fontSize=12, leading=17, spaceAfter=8)
    chapter = ParagraphStyle("chapter", fontName="Helvetica-Bold", fontSize=21, leading=26, spaceAfter=22)
    section = ParagraphStyle(
        "section", fontName="Helvetica-Bold", fontSize=14, leading=18, spaceBefore=16, spaceAfter=8, keepWithNext=True
    )
    cover = ParagraphStyle("cover", fontName="Times-Bold", fontSize=28, leading=34, spaceAfter=20)
    story = [Spacer(0, 140), Paragraph(title, cover), Paragraph("A model-written sample textbook.", body)]
    chapters = sections = 0
    for block in (Path(__file__).parent / f"demo_books/{collection}.md").read_text().strip().split("\n\n"):
        if block.startswith("# "):
            chapters, sections = chapters + 1, 0
            story += [PageBreak(), Spacer(0, 50), Paragraph(f"{chapters} {block[2:]}", chapter)]
        elif block.startswith("## "):
            sections += 1
            story.append(Paragraph(f"{chapters}.{sections} {block[3:]}", section))
        else:
            story.append(Paragraph(re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", block), body))
    (pdf := SOURCES / "collections" / collection / "textbooks" / file).parent.mkdir(parents=True, exist_ok=True)
    document = SimpleDocTemplate(str(pdf), pagesize=A5, title=title, leftMargin=54, rightMargin=54, invariant=True)
    document.build(story, onLaterPages=_running_head)


def _running_head(canvas: Canvas, document: SimpleDocTemplate) -> None:
    canvas.setFont("Times-Italic", 9)
    canvas.drawCentredString(A5[0] / 2, A5[1] - 40, document.title)
    canvas.drawCentredString(A5[0] / 2, 36, str(canvas.getPageNumber()))


def make_video(file: Path, sentences: list[str], voice: PiperVoice, *, captions: bool) -> None:
    rate = voice.config.sample_rate
    steady = SynthesisConfig(noise_scale=0, noise_w_scale=0)
    pause = np.zeros(rate // 3, np.int16)
    sound, cues = pause, ["WEBVTT"]
    for sentence in sentences:
        start = len(sound) / rate
        sound = np.concatenate([sound, *(part.audio_int16_array for part in voice.synthesize(sentence, steady)), pause])
        cues.append(f"00:{start:06.3f} --> 00:{(len(sound) - len(pause)) / rate:06.3f}\n{sentence}")
    if captions:
        file.with_suffix(".vtt").write_text("\n\n".join(cues) + "\n")

    slide = Image.new("RGB", (480, 270), "#1d3557")
    ImageDraw.Draw(slide).text((240, 135), file.stem[3:], font=ImageFont.load_default(48), anchor="mm")
    with av.open(str(file), "w") as video:
        picture = video.add_stream("libx264", rate=1, width=slide.width, height=slide.height)
        speech = video.add_stream("aac", rate=rate, layout="mono", bit_rate=32_000)
        for _ in range(len(sound) // rate + 1):
            video.mux(picture.encode(av.VideoFrame.from_image(slide)))
        frame = av.AudioFrame.from_ndarray(sound[None], layout="mono")
        frame.sample_rate = rate
        video.mux([*speech.encode(frame), *speech.encode(), *picture.encode()])


def make_clicks(dump: Path) -> None:
    """Invented counts. An article links to what its description mentions, and at random. No label is read."""
    with (SCHOOL / "concepts.csv").open(newline="") as file:
        concepts = list(csv.DictReader(file))
    draw = random.Random(0)
    rows = []
    for source in concepts:
        title = source["wikipedia_title"].replace(" ", "_")
        rows.append(("other-search", title, "external", draw.randint(5_000, 60_000)))
        rows.append((title, draw.choice(["Mathematics", "Physics"]), "link", draw.randint(50, 900)))
        for target in concepts:
            if target is source:
                continue
            chance, usual = (
                (0.85, 300) if _mentions(source, target) else (0.5, 90) if _mentions(target, source) else (0.05, 40)
            )
            if draw.random() < chance:
                clicks = 10 + int(usual * draw.lognormvariate(0, 0.9))
                rows.append((title, target["wikipedia_title"].replace(" ", "_"), "link", clicks))
    dump.write_text("".join("\t".join(map(str, row)) + "\n" for row in rows))


def _mentions(source: dict[str, str], target: dict[str, str]) -> bool:
    name, description = " ".join(words(target["concept"])), " ".join(words(source["description"]))
    return f" {name} " in f" {description} "


def main() -> None:
    for folder in (SCHOOL / "textbooks", SCHOOL / "videos/motion", SOURCES / "clickstream"):
        folder.mkdir(parents=True, exist_ok=True)
    for collection, (title, file) in BOOKS.items():
        make_book(collection, title, file)
    # Wikipedia did not exist in 2000, so nobody will take these for real counts.
    make_clicks(SOURCES / "clickstream/clickstream-enwiki-2000-01.tsv")
    voice = PiperVoice.load(model_folder("rhasspy/piper-voices", [VOICE, f"{VOICE}.json"]) / VOICE)
    for name, sentences in (CAPTIONED | UNCAPTIONED).items():
        make_video(SCHOOL / f"videos/motion/{name}.mp4", sentences, voice, captions=name in CAPTIONED)


if __name__ == "__main__":
    main()
