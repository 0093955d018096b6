"""What a section's text looks like: questions, answers, an index, a list of terms or of citations."""

import re
from itertools import pairwise
from typing import NamedTuple

from prereq.ingest.textbooks.lines import is_wordless

_ITEM = re.compile(r"^\W{0,2}(?:(?i:exercise|problem|question|chapter|q) ?[A-Z]?\.?\d[\d.]*|\d{1,3}(?:\.\d+)*[.)]?\s)")
_OPTION = re.compile(r"^\(?(?:[a-hA-E]|[ivx]+|[IVX]+)[.)]\s")
_BULLET = re.compile(r"[•◦▪■●·*\u2013-]\s")
_BLANK = re.compile(r"_{4}")
_SENTENCE_END = re.compile(r"(?<=[.?!])(?<!\b[A-Z]\.)\s+(?![a-z\d])")
# The verbs that set a task in any subject. Those of a procedure (connect, click, add) are left out.
_TASK = re.compile(
    r"(?:answer|arrange|calculate|choose|classify|compare|complete|compute|define|derive|describe|determine|discuss"
    r"|distinguish|draw|estimate|evaluate|explain|express|fill|find|give|identify|illustrate|justify|list|match|name"
    r"|prove|say|show|simplify|sketch|solve|state|tick|true or false|underline|verify|write)\b(?! (?:is|are|of)\b)",
    re.IGNORECASE,
)
_CITATION = re.compile(r"^\[\w+\]|[(,.] ?(?:1[89]|20)\d\d[a-z]?[).,]|\b(?:1[89]|20)\d\d$|https?:|www\.|\bdoi\b")
_PAGE_NUMBERS = re.compile(r"[ ,]\d{1,4}$")
_LOOKS_BACK = re.compile(
    r"in this (?:chapter|unit|lesson|lecture),? (?:we|you)(?: have|.ve)? (?:\w+[^e]ed|learnt|saw|seen)\b", re.IGNORECASE
)
_LOOKS_AHEAD = re.compile(r"\?|\b(?:let us|let.s|next|below|following)\b", re.IGNORECASE)
_ABOUT_THE_BOOK = re.compile(
    r"\b(?:this (?:text)?book|students|teachers?|instructors?|readers?|edition|thanks?|grateful|syllabus)\b",
    re.IGNORECASE,
)


class Asking(NamedTuple):
    """How much of a text is put to the reader."""

    share: float  # of its characters
    questions: int  # paragraphs with a question mark or a blank
    items: int  # numbered or lettered paragraphs


def asking(lines: list[str]) -> Asking:
    """A question that the text goes on to answer, as a teacher's or a FAQ's does, counts for little."""
    asked = told = questions = items = 0
    for paragraph in _paragraphs(lines):
        option = _OPTION.match(paragraph)
        marker = _ITEM.match(paragraph) or option
        items += bool(marker)
        marker = marker or _BULLET.match(paragraph)
        sentences = _SENTENCE_END.split(paragraph[marker.end() if marker else 0 :].strip())
        asks = [sentence.endswith(("?", "\uff1f")) or bool(_TASK.match(sentence)) for sentence in sentences]
        has_blank = bool(_BLANK.search(paragraph))
        if has_blank or 2 * sum(asks) > len(asks) or (asks[-1] and (marker or len(asks) < 3)):
            asked += len(paragraph)
            questions += has_blank or "?" in paragraph or "\uff1f" in paragraph
        elif not (option and asked) and not is_wordless(paragraph):
            told += len(paragraph)
    return Asking(asked / (asked + told or 1), questions, items)


def looks_like(kind: str, lines: list[str], is_likely: bool = False) -> bool:
    """Whether the text bears out a kind that its title hints at. Less is needed if the title makes it likely."""
    if not lines:
        return is_likely
    if kind == "exercises":
        share, questions, items = asking(lines)
        is_list = _share(_ITEM, lines) + _share(_BULLET, lines) > 0.2
        return share > 0.5 or (share > 0.25 and min(questions, items) > 1) or (is_likely and (is_list or share > 0.2))
    if kind == "answers":
        return _share(_ITEM, lines) + _share(_OPTION, lines) > (0.2 if is_likely else 0.3)
    if kind == "index":
        return _share(_PAGE_NUMBERS, lines) > (0.2 if is_likely else 0.5)
    return _share(_CITATION, lines) + is_likely * (_share(_BULLET, lines) + _share(_ITEM, lines)) > (
        0.2 if is_likely else 0.4
    )


def kind_of_list(lines: list[str]) -> str | None:
    """An index, a glossary and a bibliography are long lists in order. A table of data is no lesson either."""
    if len(lines) < 12:
        return None
    initials = [line[:2].casefold() for line in lines if line[:1].isalpha()]
    steps = [a < b for a, b in pairwise(initials) if a != b]
    if len(steps) >= 10 and sum(steps) > 0.85 * len(steps):
        return (
            "front_matter" if _share(_CITATION, lines) > 0.4 else "index" if looks_like("index", lines) else "glossary"
        )
    if _share(_CITATION, lines) > 0.6:
        return "front_matter"
    is_data = len(lines) > 40 and not any(len(line) > 40 and line.endswith(".") for line in lines)
    return "front_matter" if is_data and sum(line[-1:].isdigit() for line in lines) > 0.8 * len(lines) else None


def looks_back(lines: list[str]) -> bool:
    """Whether it opens as a summary does."""
    return bool(_LOOKS_BACK.search(" ".join(lines[:3])[:120]))


def leads_in(lines: list[str]) -> bool:
    """Whether a short text only opens what follows: it asks, points ahead, breaks off, or is a single sentence."""
    text = " ".join(lines)
    return bool(_LOOKS_AHEAD.search(text)) or text[-1].isalpha() or not _SENTENCE_END.search(text)


def is_about_the_book(lines: list[str]) -> bool:
    """A preface or a note to teachers speaks of the book and its students, where a lesson speaks of its subject."""
    text = " ".join(lines)
    return len(_ABOUT_THE_BOOK.findall(text)) >= max(3, len(text) / 600)


def _paragraphs(lines: list[str]) -> list[str]:
    """The lines of a PDF break anywhere, so one that stops in mid-sentence is joined to the next."""
    found: list[list[str]] = []
    for line in lines:
        starts_item = _ITEM.match(line) or _OPTION.match(line) or _BULLET.match(line)
        if not found or starts_item or (found[-1][-1][-1:] in ".?!:" and not _is_in_item(found[-1], line)):
            found.append([])
        found[-1].append(line)
    return [" ".join(paragraph) for paragraph in found]


def _is_in_item(paragraph: list[str], line: str) -> bool:
    """A problem may state its facts before it asks."""
    return bool(_ITEM.match(paragraph[0])) and paragraph[-1].endswith(".") and len(paragraph) < 8 and len(line) < 120


def _share(pattern: re.Pattern[str], lines: list[str]) -> float:
    return sum(bool(pattern.search(line)) for line in lines) / (len(lines) or 1)
