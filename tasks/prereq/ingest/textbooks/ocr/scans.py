"""What OCR keeps of a page, as JSON, so that a long book can be resumed."""

import json
from pathlib import Path
from typing import NamedTuple

from prereq.core.files import write_text


class ScannedLine(NamedTuple):
    """Lengths are in points."""

    left: float
    right: float
    y: float
    size: float
    colour: tuple[int, int, int]
    words: list[tuple[str, float, float]]  # the text, the width of its strokes as a share of `size`, and its slant


class Scan(NamedTuple):
    width: float
    height: float
    lines: list[ScannedLine]


def scan_file(folder: Path, page: int) -> Path:
    return folder / f"{page}.json"


def save_scan(folder: Path, page: int, scan: Scan) -> None:
    write_text(scan_file(folder, page), json.dumps(scan, ensure_ascii=False))


def load_scan(folder: Path, page: int) -> Scan:
    width, height, lines = json.loads(scan_file(folder, page).read_text(encoding="utf-8"))
    return Scan(width, height, [ScannedLine(*line) for line in lines])
