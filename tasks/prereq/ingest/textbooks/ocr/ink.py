"""Measure how a recognised line is printed, since OCR gives only its words: its size, weight, slant and colour."""

import re
from typing import NamedTuple

import cv2
import numpy as np

_ZOOM = 2  # a pixel at 200 dpi is a twentieth of a capital's height
_TALL = re.compile(r"[A-Z\dbdfhkl]|[^\x00-\u036f\u0430-\u044f\u2000-\u2bff]")
_TALL_SHARE, _SHORT_SHARE = 0.7, 0.47  # of the size of type: the usual heights of "l" and of "x"


class Word(NamedTuple):
    text: str
    stroke: float  # the mean width of its strokes
    slant: float  # 0 is upright, and italics have about 0.2


class Print(NamedTuple):
    """Lengths are in pixels, from the top left corner of the line's box."""

    left: float
    right: float
    baseline: float
    size: float
    colour: tuple[int, int, int]
    words: list[Word]  # the whole line as one, if the gaps do not show where its words are


def measure(image: np.ndarray, corners: np.ndarray, text: str) -> Print | None:
    """None if the box holds no ink."""
    crop = _straightened(image, corners)
    grey = cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY).astype(np.float32)
    contrast = np.abs(grey - np.median(grey))  # most of the box is paper, whatever its colour
    darkest = max(np.percentile(contrast, 99.7), 20)
    ink = np.clip(1.25 * contrast / darkest - 0.15, 0, 1)
    ink[(ink > 0.5).mean(axis=1) > 0.88] = 0  # underlines and rules
    _, _, boxes, _ = cv2.connectedComponentsWithStats((ink > 0.5).astype(np.uint8))
    left, top, width, height = boxes[1:, :4].T
    # The box also holds scraps of the lines above and below.
    is_letter = (top < 0.55 * len(ink)) & (top + height > 0.5 * len(ink)) & (height > 0.2 * len(ink))
    if not is_letter.any():
        return None
    bottoms = np.sort((top + height)[is_letter])
    baseline = bottoms[len(bottoms) // 3]
    rises = (baseline - top)[is_letter & (np.abs(top + height - baseline) <= 0.08 * len(ink))]
    size = _size(rises, text)
    start, stop = left[is_letter].min(), (left + width)[is_letter].max()
    blue, green, red = np.median(crop[ink >= 0.85 * ink.max()], axis=0)
    words = _words(ink[max(0, int(baseline - 0.45 * size)) : baseline + 1], text)
    return Print(start / _ZOOM, stop / _ZOOM, baseline / _ZOOM, size / _ZOOM, (int(red), int(green), int(blue)), words)


def _straightened(image: np.ndarray, corners: np.ndarray) -> np.ndarray:
    width, height = (max(2, round(_ZOOM * np.linalg.norm(corners[index] - corners[0]))) for index in (1, 3))
    target = np.array([[0, 0], [width, 0], [0, height]], np.float32)
    matrix = cv2.getAffineTransform(corners[[0, 1, 3]].astype(np.float32), target)
    return cv2.warpAffine(image, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)


def _size(rises: np.ndarray, text: str) -> float:
    """From the letters that stand on the baseline. The text says how many of them are tall."""
    tall = len(_TALL.findall(text)) / max(1, sum(map(str.isalnum, text)))
    return float(np.quantile(rises, 1 - tall / 2) / _TALL_SHARE if tall else np.median(rises) / _SHORT_SHARE)


def _words(ink: np.ndarray, text: str) -> list[Word]:
    """`ink` is the band of the small letters. Its middle crosses stems, and few serifs or bars."""
    middle = slice(len(ink) // 4, len(ink) * 3 // 4 + 1)
    smooth = cv2.GaussianBlur(ink, (5, 5), 0)
    across, down = cv2.Sobel(smooth, cv2.CV_32F, 1, 0)[middle], cv2.Sobel(smooth, cv2.CV_32F, 0, 1)[middle]
    is_stem = np.abs(across) > 2 * np.abs(down)
    edges = np.abs(np.diff(ink[middle], axis=1, prepend=0))
    sums = np.stack([ink[middle], edges, across * down * is_stem, across * across * is_stem]).sum(axis=1)
    words = text.split()
    inked = np.flatnonzero(ink.max(axis=0) > 0.5)
    gaps = np.diff(inked)
    widest = np.argsort(-gaps)[: len(words)]
    if len(widest) < len(words) or len(words) < 2 or gaps[widest[-2]] <= gaps[widest[-1]]:
        words, cuts = [" ".join(words)], []
    else:
        cuts = sorted(inked[widest[:-1]] + gaps[widest[:-1]] // 2)
    totals = np.add.reduceat(sums, [0, *cuts], axis=1).T + 1e-6
    return [
        Word(word, float(2 * area / edge / _ZOOM), float(lean / stems))
        for word, (area, edge, lean, stems) in zip(words, totals, strict=True)
    ]
