"""Classify a book's candidates as chapter, section or body, and give each heading a level."""

from collections import Counter, defaultdict

from prereq.textbooks.book import Book
from prereq.textbooks.candidates import Candidate, find_candidates
from prereq.textbooks.features import FEATURES, describe
from prereq.textbooks.levels import assign_levels
from prereq.textbooks.lines import Heading, body_style
from prereq.textbooks.trees import Trees

# The classes are ordered, so one model answers two questions: is it at least a section (0), and is it a chapter (1)?
COLUMNS = [*FEATURES, "asks_chapter"]


def classify(book: Book, trees: Trees) -> list[Heading]:
    body = body_style(book.lines)
    candidates = find_candidates(book, body)
    rows = describe(book, body, candidates)
    scores = [trees.probability([*row, 0]) for row in rows]
    chosen = _choose(candidates, scores)
    levels = assign_levels([candidates[index] for index in chosen])
    votes: Counter[int] = Counter()
    for index, level in zip(chosen, levels, strict=True):
        votes[level] += level <= 3 and trees.probability([*rows[index], 1]) > 0.5
    chapter_level = max(votes, key=votes.__getitem__) if votes.total() else None
    headings = []
    for index, level in zip(chosen, levels, strict=True):
        each = candidates[index]
        page, title = book.lines[each.start].page, (each.numbered.title or each.text).rstrip("\xad")
        headings.append(
            Heading(each.start, each.stop, page, level, each.numbered.number, title, level == chapter_level)
        )
    return headings


def _choose(candidates: list[Candidate], scores: list[float]) -> list[int]:
    """A font's lines vote together, as in the paper, but a line with strong evidence of its own can differ."""
    by_font = defaultdict(list)
    for each, score in zip(candidates, scores, strict=True):
        by_font[each.font].append(score)
    means = {font: sum(values) / len(values) for font, values in by_font.items()}
    return [index for index, each in enumerate(candidates) if (scores[index] + means[each.font]) / 2 > 0.4]
