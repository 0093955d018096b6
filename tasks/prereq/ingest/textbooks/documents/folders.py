"""Join pages of HTML, Markdown and notebooks into books, in the order that their folder's own contents give."""

import posixpath
import re
from collections import Counter
from fnmatch import fnmatchcase
from functools import cache
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from prereq.ingest.textbooks import formats
from prereq.ingest.textbooks.documents.document import Block, Document, Link
from prereq.ingest.textbooks.documents.headings import under_contents

_START_PAGES = ("index", "_index", "readme")
_GENERATED = {"404", "genindex", "py-modindex", "toc"}
_SEARCH_PAGE = 500  # characters
_BUILT = {"_build", "_book", "_site", "book", "build", "docs", "site"}
_OF_A_REPOSITORY = {"license", "contributing", "changelog", "code_of_conduct"}
_TITLE_PARTS = re.compile(r" [|\u2014\u2013·•-] |(?: [\d.]+)? documentation$")


class Shelf(NamedTuple):
    books: dict[str, Document]  # by their folder
    loose: list[str]  # pages that stand alone
    unlisted: list[str]  # pages in a book's folder that its contents leave out


def bind(pages: dict[str, Document]) -> Shelf:
    """`pages` are by their relative paths, in the order of their names."""
    free, shelf = dict(pages), Shelf({}, [], [])
    for start in sorted(pages, key=lambda name: (not _lists_pages(name), name.count("/"))):
        if start in free and (_lists_pages(start) or _stem(start) in _START_PAGES):
            _take_book(start, free, shelf)
    shelf.loose.extend(name for name in free if not _is_project(name) and _may_teach(name, pages))
    return shelf


def _take_book(start: str, free: dict[str, Document], shelf: Shelf) -> None:
    """Moves a book's files from `free` to the shelf, if `start` leads to any."""
    folder, is_complete = posixpath.dirname(start), _lists_pages(start)
    if _stem(start) == "summary" and posixpath.join(posixpath.dirname(folder), "book.toml") in free:
        folder = posixpath.dirname(folder)
    within = {name: page for name, page in free.items() if name.startswith(f"{folder}/" if folder else "")}
    pages = {name: page for name, page in within.items() if not _lists_pages(name)}
    listed = _listed(start, free[start], pages) if is_complete else _linked(start, pages)
    if len(listed) < 2 - is_complete or folder in shelf.books:
        return
    first = next(iter(listed))
    built = {name for name in pages if not _is_html(first) and _is_built(name.removeprefix(folder))}
    others = [name for name in pages if name not in listed and name not in built and _may_teach(name, pages)]
    if is_complete:
        shelf.unlisted.extend(name for name in others if pages[name].blocks)
    else:  # a menu need not reach every page, but a folder that it does not enter may be another book
        entered = {(posixpath.dirname(name), _is_html(name)) for name in listed}
        listed |= {name: Link(1, "", name) for name in others if (posixpath.dirname(name), _is_html(name)) in entered}
    for name in within if is_complete else {*listed, *built}:
        del free[name]
    titles = (page.title for name, page in within.items() if _is_project(name) and page.title)
    title = next(titles, None) or _site_title([pages[name] for name in listed]) or pages[first].title
    shelf.books[folder] = Document(title, _blocks(pages, list(listed.values())))


def _listed(start: str, contents: Document, pages: dict[str, Document]) -> dict[str, Link]:
    found: dict[str, Link] = {}
    above: list[int] = []  # an entry with no page, such as a part, adds no level
    for link in contents.links:
        above = [level for level in above if level < link.level]
        names = _targets(posixpath.dirname(start), link.target, pages)
        found |= {name: Link(len(above) + 1, link.title, name) for name in names if name not in found}
        above += [link.level] * bool(names)
    return found


def _linked(start: str, pages: dict[str, Document]) -> dict[str, Link]:
    """The pages in the order of the menu, which may show a part's pages only inside that part."""
    order, levels = [start], {start: 1}
    find = cache(lambda folder, href: _targets(folder, href, pages))  # every page may repeat the whole menu
    menu = pages.get(posixpath.join(posixpath.dirname(start), "toc.html"), pages[start])
    for name in order:  # it grows
        previous = last_new = name
        for link in (menu if name == start else pages[name]).links if _is_a_menu(name, start) else ():
            for target in find(posixpath.dirname(name), link.target):
                if target not in levels and _may_teach(target, pages):
                    is_nested = link.level > 1 and levels[previous] >= link.level - 1
                    after = previous if is_nested and order.index(previous) > order.index(name) else last_new
                    levels[target] = max(link.level, 1 + (name != start and not _is_html(name)))
                    order.insert(order.index(after) + 1, last_new := target)
                previous = target if target in levels else previous
    return {name: Link(levels[name], "", name) for name in order}


def _may_teach(name: str, pages: dict[str, Document]) -> bool:
    """Not so of what a repository or a site's generator adds. A chapter may be about search, or about `print`."""
    stem = _stem(name)
    if stem in _OF_A_REPOSITORY or not _is_html(name):
        return stem not in _OF_A_REPOSITORY
    if stem == "print":  # mdBook's holds every chapter
        return sum(block.level == 1 for block in pages[name].blocks) < 2
    is_slight = sum(len(block.text) for block in pages[name].blocks) < _SEARCH_PAGE
    return stem not in _GENERATED and not (stem == "search" and is_slight)


def _is_built(name: str) -> bool:
    """Whether it lies where a program writes the web pages that it makes of a book's sources."""
    return _is_html(name) and not _BUILT.isdisjoint(name.split("/"))


def _is_a_menu(name: str, start: str) -> bool:
    """A chapter's links to others say nothing of their order."""
    return name == start or _stem(name) in _START_PAGES or _is_html(name)


def _targets(folder: str, href: str, pages: dict[str, Document]) -> list[str]:
    """A link may leave out the suffix, lead to a folder, or be a pattern."""
    path = posixpath.normpath(posixpath.join(folder, unquote(href.partition("#")[0].partition("?")[0])))
    if "*" in path:
        return sorted((name for name in pages if fnmatchcase(name, path)), key=lambda name: _stem(name) != "index")
    stems = (path, path.removesuffix(".html"), f"{path}/index", f"{path}/README")
    names = (stem.removeprefix("./") + suffix for stem in stems for suffix in ("", ".md", ".ipynb", ".html"))
    return [name for name in names if name in pages][:1]


def _blocks(pages: dict[str, Document], links: list[Link]) -> list[Block]:
    """A page that the contents give no title is listed under each of its own top headings."""
    blocks: list[Block] = []
    entries: list[Link] = []
    seen: set[tuple[str, ...]] = {()}
    for link in links:
        page = pages[link.target]
        if (texts := tuple(block.text for block in page.blocks)) in seen:
            continue  # a site's first page is often a copy of its first chapter
        seen.add(texts)
        blocks += [block._replace(file=link.target, anchors=[str(at)]) for at, block in enumerate(page.blocks)]
        tops = [] if link.title else [(at, block.text) for at, block in enumerate(page.blocks) if block.level == 1]
        entries += [Link(link.level, title, f"{link.target}#{at}") for at, title in tops]
        if not tops:
            entries.append(link._replace(title=link.title or page.title or PurePosixPath(link.target).stem))
    return under_contents(blocks, entries)


def _site_title(pages: list[Document]) -> str | None:
    """The part of their <title> that most pages share."""
    shared = Counter(part for page in pages for part in dict.fromkeys(_TITLE_PARTS.split(page.window_title)) if part)
    return next((part for part, count in shared.most_common(1) if count > max(1, len(pages) / 2)), None)


def _lists_pages(name: str) -> bool:
    return _is_project(name) or posixpath.basename(name) == "SUMMARY.md"


def _is_project(name: str) -> bool:
    return posixpath.basename(name) in formats.PROJECT_FILES


def _stem(name: str) -> str:
    return posixpath.splitext(posixpath.basename(name))[0].lower()


def _is_html(name: str) -> bool:
    return posixpath.splitext(name)[1].lower() in formats.HTML
