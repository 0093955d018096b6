"""Read a book's title and order from the settings of the program that builds it."""

import tomllib
from collections.abc import Iterator

import yaml

from prereq.ingest.textbooks.documents.document import Document, Link
from prereq.ingest.textbooks.documents.limits import MAX_FILES, UnreadableError, require, too_deep

_FILES = ("root", "file", "href", "glob", "part")
_LISTS = ("nav", "toc", "parts", "chapters", "appendices", "sections", "children", "subtrees", "entries")
_GROUPS = ("project", "book")


def read_project(text: str, suffix: str) -> Document:
    try:
        # The base loader makes only strings, lists and dicts, whatever tags the file has.
        settings = tomllib.loads(text) if suffix == ".toml" else yaml.load(text, yaml.BaseLoader)
        settings = settings if isinstance(settings, dict) else {"toc": settings}
        for group in _GROUPS:
            settings |= settings[group] if isinstance(settings.get(group), dict) else {}
        lists = {key: value for key, value in settings.items() if key in (*_LISTS, "root")}
        links = list(_links(lists, 0, [0]))
    except RecursionError as error:
        raise too_deep() from error
    except (tomllib.TOMLDecodeError, yaml.YAMLError) as error:
        raise UnreadableError(f"is damaged: {' '.join(str(error).split())}") from error
    if "site_name" in settings:  # MkDocs keeps its pages in a folder, and builds all of them if none is listed
        folder = settings.get("docs_dir", "docs")
        links = [link._replace(target=f"{folder}/{link.target}") for link in links or [Link(1, "", "*")]]
    title = settings.get("title") or settings.get("site_name")
    return Document(title if isinstance(title, str) else None, [], links)


def _links(node: object, level: int, visits: list[int]) -> Iterator[Link]:
    visits[0] += 1  # YAML's aliases can make a small file into a vast tree
    require(visits[0], 5 * MAX_FILES, "holds more than {} entries")
    if isinstance(node, str):
        yield Link(max(level, 1), "", node)
    elif isinstance(node, list):
        for entry in node:
            yield from _links(entry, max(level, 1), visits)
    elif isinstance(node, dict):
        own = next((node[key] for key in _FILES if isinstance(node.get(key), str)), None)
        if own:
            yield Link(max(level, 1), node["title"] if isinstance(node.get("title"), str) else "", own)
        for key, value in node.items():
            if key in _LISTS:
                yield from _links(value, level + bool(own and level), visits)
            elif len(node) == 1 and not own:  # MkDocs writes "Title: file", or "Title: [entries]"
                below = _links(value, level, visits)
                yield from (link._replace(title=key) if isinstance(value, str) else link for link in below)
