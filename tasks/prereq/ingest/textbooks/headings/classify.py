"""Classify a book's candidates as chapter, section or body, and give each heading a level."""

import re
from collections import defaultdict

from prereq.ingest.textbooks.headings.boxes import is_closing_title
from prereq.ingest.textbooks.headings.candidates import Candidate, by_font, find_candidates
from prereq.ingest.textbooks.headings.features import FEATURES, describe
from prereq.ingest.textbooks.headings.levels import assign_levels
from prereq.ingest.textbooks.headings.trees import Trees
from prereq.ingest.textbooks.layout.book import Book
from prereq.ingest.textbooks.lines import Heading, body_style

# The classes are ordered, so one model answers two questions: is it at least a section (0), and is it a chapter (1)?
COLUMNS = [*FEATURES, "asks_chapter"]
_DOTTED = re.compile(r"\d[.-]\d")
_THRESHOLD = 0.4
_SAMPLE = 12  # lines that are enough to settle most fonts


def classify(book: Book, trees: Trees) -> list[Heading]:
    body = body_style(book.lines)
    candidates = find_candidates(book, body)
    rows = describe(book, body, candidates)
    closing = [index for index, each in enumerate(candidates) if is_closing_title(each, body)]
    chosen = sorted({*_choose(candidates, rows, trees), *closing})
    levels = assign_levels(book, [candidates[index] for index in chosen])
    chapter_level = _chapter_level([(candidates[index], rows[index]) for index in chosen], levels, trees)
    headings = []
    for index, level in zip(chosen, levels, strict=True):
        each = candidates[index]
        page, title = book.lines[each.start].page, (each.numbered.title or each.text).rstrip("\xad")
        headings.append(
            Heading(each.start, each.stop, page, level, each.numbered.number, title, level == chapter_level)
        )
    return headings


def _chapter_level(headings: list[tuple[Candidate, list[float]]], levels: list[int], trees: Trees) -> int | None:
    """The deepest level whose headings are classed as chapters. Those above it are parts."""
    scores: dict[int, list[float]] = defaultdict(list)
    for (each, row), level in zip(headings, levels, strict=True):
        if level <= 3 and len(scores[level]) < 2 * _SAMPLE:
            scores[level].append(trees.probability([*row, 1]) if each.numbered.depth < 2 else 0)
    means = {level: sum(values) / len(values) for level, values in scores.items()}
    return max((level for level, mean in means.items() if mean > 0.5), default=1 if means.get(1, 0) > 0.1 else None)


def _is_caption(first: Candidate, font: dict[str, float]) -> bool:
    """Examples, figures and activities belong to the section that they stand in, unless the contents list them."""
    could_be_chapter = font["size"] >= 1.25 and not _DOTTED.search(first.text)
    return bool(font["caption"]) and font["font_listed"] <= 0 and not could_be_chapter


def _choose(candidates: list[Candidate], rows: list[list[float]], trees: Trees) -> list[int]:
    """A font's lines vote together, as in the paper, but a line with strong evidence of its own can differ."""
    chosen = []
    for members in by_font(candidates).values():
        if _is_caption(candidates[members[0]], dict(zip(FEATURES, rows[members[0]], strict=True))):
            continue
        sample = {index: trees.probability([*rows[index], 0]) for index in members[:: len(members) // _SAMPLE + 1]}
        mean = sum(sample.values()) / len(sample)
        if mean > 2 * _THRESHOLD:
            chosen += members
        elif max(sample.values()) > 0.2:
            scores = [sample.get(index) or trees.probability([*rows[index], 0]) for index in members]
            mean = sum(scores) / len(scores)
            chosen += [index for index, score in zip(members, scores, strict=True) if (score + mean) / 2 > _THRESHOLD]
    return sorted(chosen)
