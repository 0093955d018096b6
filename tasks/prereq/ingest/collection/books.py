"""Makes a resource of each textbook section that has text."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath

from prereq.core import lake
from prereq.core.lake import Row
from prereq.core.lake.columns import PAGES
from prereq.ingest.collection.layout import natural_order
from prereq.ingest.textbooks import formats
from prereq.ingest.textbooks.documents.document import Document
from prereq.ingest.textbooks.documents.folders import bind
from prereq.ingest.textbooks.documents.sections import cut
from prereq.sheets.problems import problem
from prereq.text.names import NameIndex, fold

_CARRIED = ("resource", "title", "text", "file", "chapter", *PAGES)
_NO_TEXT = "It holds no text. If a script writes its text, print it from a browser as a PDF."
_SAME_BOOK = 0.6  # the share of their words that two copies of a book have in common, at least


def add_sections(resources: list[Row], books: Mapping[str, Path], problems: list[Row]) -> list[Row]:
    """Complete and extend `resources`, and return the rows of `sections`. What teaches nothing is marked `is_spare`."""
    by_book = _read_books({file: books[file] for file in sorted(books, key=natural_order)}, problems)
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
            resource |= {"kind": "section", "series": book, "position": position, "file_title": row.get("book_title")}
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


def tell_files_apart(resources: list[Row]) -> None:
    """Pages are counted within a file, so where several files have one `book_title`, each needs a `file_title`."""
    titled: dict[str, dict[str, str | None]] = defaultdict(dict)
    for row in resources:
        if row.get("book_title") and row.get("page"):
            titled[row["book_title"]][row["file"]] = row["file_title"]
    names = {
        file: own if own and own != title and uses[own] == 1 else PurePosixPath(file).stem
        for title, files in titled.items()
        if len(files) > 1 and (uses := Counter(files.values()))
        for file, own in files.items()
    }
    for row in resources:
        row["file_title"] = names.get(row.get("file") or "")


def _read_books(results: dict[str, Path], problems: list[Row]) -> dict[str, list[Row]]:
    """Each book's sections. `results` are the parser's folders, in the order of their files' names."""
    pages = {file: page for file, folder in results.items() if (page := Document.load(folder))}
    shelf = bind(pages)
    problems += [
        problem("unread_file", "It is not read, as its book's contents omit it.", file) for file in shelf.unlisted
    ]
    by_book: dict[str, list[Row]] = defaultdict(list)
    for folder, document in shelf.books.items():
        by_book[folder.partition("/")[2] or document.title or folder] += [each._asdict() for each in cut(document)]
    single = {
        file: sorted(lake.read(folder, "sections"), key=lambda row: row["position"])
        for file, folder in results.items()
        if file not in pages or (file in shelf.loose and not _is_a_note(file, results))
    }
    problems += [problem("unread_file", _NO_TEXT, file) for file, rows in single.items() if file in pages and not rows]
    copies = _copies(single)
    problems += [
        problem("unread_file", f"It is not read, as {copies[file]} is the same book.", file) for file in copies
    ]
    for file, rows in single.items():
        by_book[_book(file)] += [] if file in copies else [row | {"file": file} for row in rows]
    return by_book


def _is_a_note(file: str, files: Iterable[str]) -> bool:
    """A README describes the books beside it. It is a lesson only where it has a subfolder to itself."""
    path = PurePosixPath(file)
    if not path.name.lower().startswith("readme"):
        return False
    return len(path.parts) == 2 or any(other != file and other.startswith(f"{path.parent}/") for other in files)


def _copies(sections: dict[str, list[Row]]) -> dict[str, str]:
    """The files that another of the same name repeats, as a PDF does a deck. The PDF, which has pages, is kept."""
    first: dict[str, str] = {}
    copies = {}
    for file in sorted(sections, key=lambda file: not formats.is_pdf(PurePosixPath(file))):
        if (kept := first.setdefault(file.rpartition(".")[0], file)) != file:
            one, other = ({word for row in sections[name] for word in row["text"].split()} for name in (kept, file))
            if len(one & other) > _SAME_BOOK * len(other):
                copies[file] = kept
    return copies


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
        parents = parents if row["page"] else [parent for parent in parents if parent != row["title"]]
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
