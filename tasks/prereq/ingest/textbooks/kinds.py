"""Say of each section whether it teaches, or is a summary, exercises, answers, front matter, a glossary or an index."""

from collections import defaultdict

from prereq.ingest.textbooks.front_matter import FRONT_MATTER, RawSection, closing_length, is_imprint, opening_length
from prereq.ingest.textbooks.lines import Heading
from prereq.ingest.textbooks.text_kinds import asking, kind_of_list, looks_back, looks_like
from prereq.ingest.textbooks.titles import hinted_kinds, kind_of_title, main_title

TEACHING = "teaching"

# A book may also teach under these titles, so they are only hints.
_AMBIGUOUS = {
    *("solutions", "lösungen", "soluciones", "soluzioni", "hints", "problems", "practice", "references", "index"),
}
_SUBJECTS_IF_NUMBERED = {"attributions", "copyright", "credits", "licence", "license", "objectives", "vocabulary"}
_SAMPLE = 200  # lines: enough to tell what a text is


def assign_kinds(sections: list[RawSection]) -> list[str]:
    """A section takes its kind from its markup, its title or its text, or else from the heading that it lies under."""
    boxes = _recurring_exercises(sections)
    own: list[str | None] = []
    for index, section in enumerate(sections):
        kind = section.marked or _by_title(sections, index) or _by_text(section, own[-1] if own else None)
        own.append(kind or ("exercises" if main_title(section.heading.title) in boxes else None))
    opening = opening_length(sections, own)
    kinds = [FRONT_MATTER] * opening
    trail: list[tuple[Heading, str]] = []
    for section, kind in zip(sections[opening:], own[opening:], strict=True):
        trail = [(above, its_kind) for above, its_kind in trail if _lies_under(section, kind, above, its_kind)]
        inherited = trail[-1][1] if trail else TEACHING
        kinds.append(inherited if inherited == "answers" else kind or inherited)
        # A box has no subsections, however large its title is set. Markup says by itself how far it reaches.
        is_box = main_title(section.heading.title) in boxes and not kind_of_title(section.heading.title)
        if not is_box and not section.marked:
            trail.append((section.heading, kinds[-1]))
    closing = closing_length(sections, kinds)
    return kinds[: len(kinds) - closing] + [FRONT_MATTER] * closing


def _lies_under(section: RawSection, kind: str | None, above: Heading, its_kind: str) -> bool:
    """A numbered section goes on with the teaching, however large the "Questions" before it were set."""
    heading = section.heading
    if its_kind == "answers":
        is_for_chapter = above.level == 1 and heading.number and heading.title.casefold().startswith("chapter")
        return bool(is_for_chapter) or above.level < heading.level
    resumes = (heading.is_dotted or heading.is_chapter) and heading.number and not above.number
    if its_kind != TEACHING and not kind_of_title(above.title) and not kind and not hinted_kinds(above.title):
        return False  # what only its own text gave away says nothing of the next
    return above.level < heading.level and not resumes


def _by_title(sections: list[RawSection], index: int) -> str | None:
    heading = sections[index].heading
    title = main_title(heading.title)
    if title in _SUBJECTS_IF_NUMBERED and (heading.number or "")[:1].isdigit():
        return None
    if title not in _AMBIGUOUS and (kind := kind_of_title(heading.title)):
        return kind
    if not (hints := hinted_kinds(heading.title)):
        return None
    lines = list(sections[index].lines)
    for below in sections[index + 1 : index + _SAMPLE]:
        if below.heading.level <= heading.level or len(lines) > _SAMPLE:
            break
        lines += below.lines
    return next((kind for kind in hints if looks_like(kind, lines[:_SAMPLE], title in _AMBIGUOUS)), None)


def _by_text(section: RawSection, previous: str | None) -> str | None:
    """A heading that the book numbers is seldom anything but teaching, so its text must leave no doubt."""
    heading, lines = section.heading, section.lines[:_SAMPLE]
    is_numbered = heading.is_dotted or heading.is_chapter or heading.level == 1
    hints = hinted_kinds(heading.title).count("exercises")
    if previous == "exercises" and not is_numbered and 2 * hints > len(main_title(heading.title).split()):
        return previous  # "Projects and activities"
    if any("?" in line or "___" in line for line in lines[:20]) or previous == "exercises":
        share, questions, items = asking(lines)
        if is_numbered and share > 0.85 and min(questions, items) > 2:
            return "exercises"
        if not is_numbered and share > 0.7 and items > 1 and (questions or previous == "exercises"):
            return "exercises"
    if not heading.is_chapter and heading.level > 1 and looks_back(lines):
        return "summary"
    if not heading.number and is_imprint(lines):
        return FRONT_MATTER
    return None if heading.is_dotted else kind_of_list(lines)


def _recurring_exercises(sections: list[RawSection]) -> set[str]:
    """Each publisher has its own title for a box of questions, and uses it again and again."""
    titled = defaultdict(list)
    for section in sections:
        if section.lines and (title := main_title(section.heading.title)):
            titled[title].append(section.lines[:40])
    shares = {title: [asking(lines).share for lines in texts] for title, texts in titled.items() if len(texts) > 1}
    boxes = {title for title, each in shares.items() if sum(share > 0.5 for share in each) >= max(2, len(each) / 2)}
    return boxes | {title for title in titled for box in boxes if _is_variant(title, box)}


def _is_variant(title: str, other: str) -> bool:
    """ "Now try this yourself" for "Now try these yourself": a long title with one word changed."""
    words, others = title.split(), other.split()
    return len(words) == len(others) > 3 and sum(a != b for a, b in zip(words, others, strict=True)) == 1
