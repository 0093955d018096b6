"""Read one file of any format but PDF. Nothing in it is run, and nothing that it refers to is fetched."""

from pathlib import Path

from prereq.core.encoding import open_text
from prereq.core.errors import RejectedError
from prereq.core.settings.parser_options import Options
from prereq.ingest.textbooks import formats
from prereq.ingest.textbooks.documents.archive import open_archive
from prereq.ingest.textbooks.documents.content import links_in
from prereq.ingest.textbooks.documents.document import Block, Document
from prereq.ingest.textbooks.documents.epub import read_epub
from prereq.ingest.textbooks.documents.headings import with_inferred_headings
from prereq.ingest.textbooks.documents.limits import (
    MAX_FILES,
    MAX_PART_BYTES,
    MAX_PROJECT_BYTES,
    MAX_UNPACKED_BYTES,
    UnreadableError,
    require,
)
from prereq.ingest.textbooks.documents.markup import Element, parse_html, text_of
from prereq.ingest.textbooks.documents.powerpoint import from_powerpoint
from prereq.ingest.textbooks.documents.reader import read_blocks
from prereq.ingest.textbooks.documents.word import from_word


def read_document(file: Path, options: Options) -> Document:
    """Raises `RejectedError`."""
    try:
        if file.stat().st_size > options.max_megabytes * 1_000_000:
            raise UnreadableError(f"is larger than {options.max_megabytes:,} MB (textbooks.max_megabytes)")
        document = _read(file, suffix := file.suffix.lower())
        # A page of a folder may be empty, or hold only links.
        if not document.blocks and suffix in formats.ZIPPED:
            raise UnreadableError("holds no text. If its pages are pictures, save it as PDF, which is read by OCR")
    except UnreadableError as error:
        raise RejectedError(f"{file.name} {error}.") from error
    return document


def read_documents(folder: Path, names: list[str], options: Options) -> tuple[dict[str, Document], list[str]]:
    """Those that can be read, and the reason for each of the others."""
    try:
        require(len(names), MAX_FILES, "holds more than {} pages")
        require(
            sum((folder / name).stat().st_size for name in names), MAX_UNPACKED_BYTES, "holds more than {} of pages"
        )
    except UnreadableError as error:
        raise RejectedError(f"{folder.name} {error}.") from error
    documents, faults = {}, []
    for name in names:
        try:
            documents[name] = read_document(folder / name, options)
        except RejectedError as error:
            faults.append(str(error))
    return documents, faults


def _read(file: Path, suffix: str) -> Document:
    if suffix in formats.ZIPPED:
        with open_archive(file) as archive:
            if suffix == ".epub":
                return read_epub(archive)
            return _from_html(from_word(archive) if suffix == ".docx" else from_powerpoint(archive))
    require(file.stat().st_size, MAX_PART_BYTES if suffix in formats.PAGES else MAX_PROJECT_BYTES, "is larger than {}")
    if suffix in formats.HTML:
        return _from_html(parse_html(_text(file)))
    if suffix not in formats.PAGES:
        from prereq.ingest.textbooks.documents.projects import read_project  # slow to import

        return read_project(_text(file), suffix)
    from prereq.ingest.textbooks.documents.markdown import from_markdown, from_notebook

    root = parse_html(from_notebook(file.read_bytes()) if suffix == ".ipynb" else from_markdown(_text(file)))
    if (title := root.find(".//title")) is not None and text_of(title) != text_of(root.find(".//h1")):
        title.tag = "h1"  # its front matter's title is shown as a heading
        title.set("class", "title")
        root.find(".//main").insert(0, title)
    return _from_html(root)


def _text(file: Path) -> str:
    try:
        text = open_text(file.read_bytes()).read()
    except UnicodeError as error:
        raise UnreadableError("is not text. Save it as UTF-8") from error
    if "\0" in text or text.startswith(("%PDF-", "PK\3\4")):
        raise UnreadableError("is not what its suffix says. Give it the right one")
    return text.removeprefix("\ufeff")


def _from_html(root: Element) -> Document:
    blocks = with_inferred_headings(read_blocks(root))
    titled = text_of(root.find(".//h1[@class='title']")) or _sole_title(blocks)
    return Document(
        titled or text_of(root.find(".//title")) or None, blocks, links_in(root), text_of(root.find("head/title"))
    )


def _sole_title(blocks: list[Block]) -> str | None:
    """The first heading, if all others lie under it."""
    headings = [block for block in blocks if block.level]
    return headings[0].text if headings and all(each.level > headings[0].level for each in headings[1:]) else None
