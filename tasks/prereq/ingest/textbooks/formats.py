"""Which files are books, and what to save the others as."""

from pathlib import PurePath

HTML = {".html", ".htm", ".xhtml"}
MARKDOWN = {".md", ".markdown", ".qmd", ".rmd"}
PAGES = HTML | MARKDOWN | {".ipynb"}  # a folder of these is one book
ZIPPED = {".epub", ".docx", ".pptx"}
BOOKS = PAGES | ZIPPED | {".pdf"}
# Where mdBook, Jupyter Book, MkDocs and Quarto keep a book's title and its order.
PROJECT_FILES = {"book.toml", "_toc.yml", "_config.yml", "myst.yml", "mkdocs.yml", "_quarto.yml"}

_GENERATED = {"_static", "_sources", "_modules", "_downloads", "node_modules", "site_libs"}
_IN_SITES = {".txt", ".xml", ".jpg", ".jpeg", ".png"}
_SAVE_AS = {
    "DOCX": ".doc .docm .dot .dotx .odt .rtf .pages .gdoc .wpd",
    "PPTX": ".ppt .pptm .pps .ppsx .potx .odp .key .gslides",
    "EPUB": ".mobi .azw .azw3 .fb2 .ibooks",
    "HTML": ".mht .mhtml .webarchive .rst .adoc .xml .chm",
    "Markdown, with # before each heading": ".txt .org .mdx",
    "PDF": ".tex .djvu .ps .xps .pub .indd .one .jpg .jpeg .png .tif .tiff",
}


def is_book(file: PurePath) -> bool:
    """Not so of the pages that a site's generator, or a browser, saves beside the real ones."""
    suffix, folders = file.suffix.lower(), file.parts[:-1]
    if suffix in PAGES and any(name in _GENERATED or (suffix in HTML and name.endswith("_files")) for name in folders):
        return False
    return suffix in BOOKS or file.name in PROJECT_FILES


def is_pdf(file: PurePath) -> bool:
    return file.suffix.lower() == ".pdf"


def is_page(file: PurePath) -> bool:
    """Whether it may be one of the many files of a book."""
    return file.suffix.lower() in PAGES or file.name in PROJECT_FILES


def may_be_an_asset(file: PurePath) -> bool:
    """Whether a file that is not read could be what a site needs beside its pages, and so no document of its own."""
    suffix = file.suffix.lower()
    is_document = any(suffix in suffixes.split() for suffixes in _SAVE_AS.values()) and suffix not in _IN_SITES
    return not is_document or not _GENERATED.isdisjoint(file.parts)


def advice(file: PurePath) -> str:
    """What to do with a file of a type that is not read."""
    suffix = file.suffix.lower()
    if suffix in (".zip", ".gz", ".tgz", ".7z", ".rar"):
        return "Archives are not read. Unpack it."
    usual = "PDF, EPUB, DOCX, PPTX, HTML, Markdown or a Jupyter notebook"
    target = next((name for name, suffixes in _SAVE_AS.items() if suffix in suffixes.split()), usual)
    return f"{f'{suffix} files' if suffix else 'Files with no suffix'} are not read. Save it as {target}."
