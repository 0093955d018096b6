"""Name the chapter, section and subsection that a heading lies under."""

from prereq.ingest.textbooks.lines import Heading


def taxonomy(trail: list[Heading], chapter_level: int) -> tuple[str | None, str | None, str | None]:
    """`trail` leads from the top to the heading. A part stands above the chapters, and is named only in its own row."""
    above = max(
        (index + 1 for index, each in enumerate(trail) if each.is_chapter or each.level < chapter_level), default=0
    )
    names = [None, *(each.title or None for each in trail), None, None]
    return names[above], names[above + 1], names[above + 2]
