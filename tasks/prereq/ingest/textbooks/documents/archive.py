"""Read the parts of an EPUB, DOCX or PPTX file, which are zip archives. Nothing is unpacked to disk."""

import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote

from prereq.ingest.textbooks.documents.limits import (
    MAX_FILES,
    MAX_PART_BYTES,
    MAX_UNPACKED_BYTES,
    UnreadableError,
    require,
)
from prereq.ingest.textbooks.documents.markup import Element, parse_xml

_UNPACKS = "unpacks to more than {} of text"


class Archive:
    def __init__(self, zipped: zipfile.ZipFile) -> None:
        self._zipped, self._bytes_read = zipped, 0
        self._parts = {part.filename.casefold(): part for part in zipped.infolist()}
        require(len(self._parts), MAX_FILES, "holds more than {} files")
        sizes = [part.file_size for name, part in self._parts.items() if name.endswith("ml")]
        require(sum(sizes), MAX_UNPACKED_BYTES, _UNPACKS)

    def __contains__(self, name: str) -> bool:
        return name.casefold() in self._parts

    def read(self, name: str) -> bytes:
        if not (part := self._parts.get(name.casefold())):
            raise UnreadableError(f"is damaged, or is not what its suffix says: it lacks {name}")
        # The formats allow no other method, and `zipfile` would unpack another without any bound.
        if part.flag_bits & 1 or part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UnreadableError("has a password, or is packed in an unusual way. Save a plain copy")
        self._bytes_read += part.file_size
        require(part.file_size, MAX_PART_BYTES, "has a part that unpacks to more than {}")
        require(self._bytes_read, MAX_UNPACKED_BYTES, _UNPACKS)
        with self._zipped.open(part) as stream:
            return stream.read(part.file_size + 1)

    def xml(self, name: str) -> Element:
        return parse_xml(self.read(name))

    def relations(self, name: str) -> dict[str, str]:
        """The parts that an Office part refers to, by their id and by their type. Outside addresses are left out."""
        folder, file = posixpath.split(name)
        if (listing := posixpath.join(folder, "_rels", f"{file}.rels")) not in self:
            return {}
        return {
            key: resolve(name, relation.get("Target", ""))
            for relation in self.xml(listing)
            if relation.get("TargetMode") != "External"
            for key in (relation.get("Id", ""), relation.get("Type", "").rpartition("/")[2])
        }


@contextmanager
def open_archive(file: Path) -> Iterator[Archive]:
    try:
        with zipfile.ZipFile(file) as zipped:
            yield Archive(zipped)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError) as error:
        kind = file.suffix[1:].upper()
        raise UnreadableError(f"is damaged, has a password or is no {kind} file. Save it again as {kind}") from error


def resolve(base: str, href: str) -> str:
    """The path that a link in the file `base` leads to."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), unquote(href))).lstrip("/")
