import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from prereq.core import lake
from prereq.core.settings.root import Settings
from prereq.ingest.collection.ingest import ingest, read_material
from prereq.ingest.collection.placement import place_videos
from prereq.ingest.speech import segments
from prereq.learn.concepts.step import propose

SECTION = ("position", "level", "number", "title", "chapter", "section", "subsection", "page", "last_page", "text")


@pytest.fixture
def load(tmp_path_factory):
    """Ingest sheets, books given as (number, title, text) headings, and recordings given as their sentences."""

    def book(headings):
        rows, chapter = [], None
        for position, (number, title, text) in enumerate(headings, 1):
            is_chapter = number is not None and "." not in number
            chapter = title if is_chapter else chapter
            place = (chapter, None if is_chapter else title, None, position, position + 1)
            rows.append(dict(zip(SECTION, (position, 2 - is_chapter, number, title, *place, text), strict=True)))
        folder = tmp_path_factory.mktemp("book")
        pq.write_table(pa.Table.from_pylist(rows), folder / "sections.parquet")
        return folder

    def recording(sentences):
        folder = tmp_path_factory.mktemp("recording")
        segments.write([(30 * n, 30 * (n + 1), text) for n, text in enumerate(sentences)], "captions", folder)
        return folder

    def load(sheets, books=None, recordings=None):
        folder, out = tmp_path_factory.mktemp("collection"), tmp_path_factory.mktemp("out")
        for file, content in sheets.items():
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_bytes(content.encode() if isinstance(content, str) else content)
        parsed = {file: book(headings) for file, headings in (books or {}).items()}
        heard = {file: None if said is None else recording(said) for file, said in (recordings or {}).items()}
        material = tmp_path_factory.mktemp("material")
        read_material("c", folder, parsed, heard, Settings(), material)
        proposing = not lake.read(material, "concepts")
        if proposing:
            propose("c", material, Settings(), material)
        ingest("c", folder, material, material if proposing else None, None, out)
        place_videos("c", out, Settings(), out)
        return {table: lake.read(out, table) for table in lake.INGESTED}

    return load
