"""Read an EPUB 2 or 3: the files of its spine, under the headings of its table of contents."""

from collections.abc import Iterator
from functools import cache

from prereq.ingest.textbooks.documents.archive import Archive, resolve
from prereq.ingest.textbooks.documents.content import links_in
from prereq.ingest.textbooks.documents.document import Document, Link
from prereq.ingest.textbooks.documents.headings import under_contents
from prereq.ingest.textbooks.documents.limits import UnreadableError
from prereq.ingest.textbooks.documents.markup import Element, parse_html, text_of
from prereq.ingest.textbooks.documents.reader import read_blocks


def read_epub(archive: Archive) -> Document:
    rootfile = archive.xml("META-INF/container.xml").find(".//{*}rootfile")
    package = archive.xml(name := "content.opf" if rootfile is None else rootfile.get("full-path", ""))
    items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
    files = {item: resolve(name, item.get("href", "")) for item in items.values()}
    spine = [items.get(entry.get("idref")) for entry in package.iterfind("{*}spine/{*}itemref")]
    pages = list(
        dict.fromkeys(files[item] for item in spine if item is not None and "html" in item.get("media-type", ""))
    )
    if _encrypted(archive).intersection(pages):
        raise UnreadableError("is locked by DRM. Get a copy without it")

    @cache
    def text(file: str) -> str:
        data = archive.read(file)  # the format allows only these two encodings
        return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", "replace")

    blocks = []
    for file in pages:
        root = parse_html(text(file))
        sheets = [resolve(file, link.get("href", "")) for link in root.iterfind(".//link[@rel='stylesheet']")]
        read = read_blocks(root, [text(sheet) for sheet in sheets if sheet in archive])
        blocks += [block._replace(file=file) for block in read]
    links: list[Link] = []
    for item, file in files.items():
        if file in archive and "nav" in item.get("properties", "").split():
            navs = list(parse_html(text(file)).iter("nav"))
            toc = next((nav for nav in navs if "toc" in nav.get("epub:type", "")), None)
            links = _resolved(file, links_in(toc)) if toc is not None else links
        elif file in archive and "ncx" in item.get("media-type", "") and not links:
            links = _resolved(file, list(_points(archive.xml(file))))
    return Document(text_of(package.find(".//{*}title")) or None, under_contents(blocks, links))


def _points(ncx: Element) -> Iterator[Link]:
    for point in ncx.iter("{*}navPoint"):
        if (content := point.find("{*}content")) is not None:
            level = 1 + sum(1 for _ in point.iterancestors("{*}navPoint"))
            yield Link(level, text_of(point.find("{*}navLabel")), content.get("src", ""))


def _resolved(base: str, links: list[Link]) -> list[Link]:
    return [link._replace(target=resolve(base, link.target)) for link in links]


def _encrypted(archive: Archive) -> set[str]:
    """Fonts may be listed too, which does no harm."""
    if (listing := "META-INF/encryption.xml") not in archive:
        return set()
    return {resolve("", each.get("URI", "")) for each in archive.xml(listing).iter("{*}CipherReference")}
