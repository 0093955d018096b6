"""Makes a resource of each textbook section that has text."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from prereq.core import lake
from prereq.core.lake import Row
from prereq.ingest.collection.layout import natural_order
from prereq.text.names import NameIndex, fold

_CARRIED = ("resource", "title", "text", "file", "page", "last_page", "printed_page", "printed_last_page", "chapter")


def add_sections(resources: list[Row], books: Mapping[str, Path]) -> list[Row]:
    """Complete and extend `resources`, and return the rows of `sections`. What teaches nothing is marked `is_spare`."""
    by_book: dict[str, list[Row]] = defaultdict(list)
    for file in sorted(books, key=natural_order):
        rows = sorted(lake.read(books[file], "sections"), key=lambda row: row["position"])
        by_book[_book(file)] += [row | {"file": file} for row in rows]
    listed = {row["resource"]: row for row in resources}
    index = NameIndex(listed)
    sections = [row for rows in by_book.values() for row in rows]
    for number, row in enumerate(sections):
        row["section_number"] = number
    for book, rows in by_book.items():
        with_text = [row for row in rows if (row["text"] or "").strip()]
        for position, (row, name) in enumerate(zip(with_text, _names(with_text), strict=True), 1):
            row["resource"] = f"{book}: {name}"
            resource = {key: row.get(key) for key in _CARRIED}
            resource |= {"topic": row["section"], "subtopic": row["subsection"], "also_called": [name]}
            resource |= {"kind": "section", "series": book, "position": position}
            # A listed row with a section's name describes that section, and is not a second resource.
            if (own := index.find(row["resource"])) and listed[own]["kind"] == "listed":
                row["resource"] = own
                listed[own].update(resource | description_of(listed[own]) | {"resource": own})
            else:
                resources.append(
                    resource
                    | {"is_spare": row.get("kind") not in (None, "teaching"), "section_number": row["section_number"]}
                )
    return sections


def description_of(listed: Row) -> Row:
    """What a row of the catalogue may say about a section."""
    return {key: listed[key] for key in ("title", *lake.TAXONOMY) if listed.get(key)}


def _book(file: str) -> str:
    """The files in one subfolder are the chapters of one book."""
    path = PurePosixPath(*PurePosixPath(file).parts[1:])
    return path.stem if len(path.parts) == 1 else str(path.parent)


def _names(rows: list[Row]) -> list[str]:
    """Headings, made distinct by their parents' before any counter, so that labels outlive a new edition."""
    headings = [_heading(row) for row in rows]
    uses = Counter(map(fold, headings))
    taken: set[str] = set()
    repeats: Counter[str] = Counter()
    names = []
    for row, heading in zip(rows, headings, strict=True):
        parents = [parent for parent in (row["chapter"], row["section"])[: max((row["level"] or 1) - 1, 0)] if parent]
        name = base = " / ".join([*parents, heading]) if uses[fold(heading)] > 1 else heading
        while fold(name) in taken:
            repeats[fold(base)] += 1
            name = f"{base} ({repeats[fold(base)] + 1})"
        taken.add(fold(name))
        names.append(name)
    return names


def _heading(row: Row) -> str:
    number, title = (row["number"] or "").split(), (row["title"] or "").split()
    words = title if title[: len(number)] == number else number + title
    return " ".join(words) or PurePosixPath(row["file"]).stem
