"""The hand-outs as a folder of pages, as a zip file of those, and as a 1EdTech Common Cartridge 1.1."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from prereq.core.ids import new_id
from prereq.serve.export.handouts import Handouts

_OURS = b'<meta name="generator" content="prereq">'


def write_site(handouts: Handouts, folder: Path) -> None:
    """Pages of an earlier export that are no longer wanted go, or a draft would outlast `--approved-only`."""
    folder.mkdir(parents=True, exist_ok=True)
    stale = set(folder.glob("*.html"))
    for name, text in handouts.site():
        (folder / name).write_text(text, encoding="utf-8")
        stale.discard(folder / name)
    for file in stale:
        if _OURS in file.read_bytes():
            file.unlink()


def write_zipped_site(handouts: Handouts, out: Path) -> None:
    _write_zip(handouts.site(), out)


def write_cartridge(handouts: Handouts, out: Path) -> None:
    """A module for each chapter. The pages do not link to each other, since an LMS may give each a new address."""
    units = handouts.units
    has_books = len({unit.book for unit in units} - {""}) > 1
    manifest = handouts.render(
        "imsmanifest.xml", id=new_id(handouts.graph.collection), units=units, has_books=has_books
    )
    pages = ((f"pages/{page.file}", handouts.page(page, has_links=False)) for page in handouts.pages)
    _write_zip(chain([("imsmanifest.xml", manifest)], pages), out)


def _write_zip(files: Iterable[tuple[str, str]], out: Path) -> None:
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        for name, text in files:
            archive.writestr(name, text)
