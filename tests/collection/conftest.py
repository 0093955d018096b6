import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from prereq.core import lake
from prereq.core.settings.root import Settings
from prereq.ingest.collection.ingest import read_material
from prereq.ingest.collection.layout import role
from prereq.ingest.speech import segments
from prereq.learn.concepts.step import propose
from prereq.resolve.step import resolve

SECTION = ("position", "level", "number", "title", "chapter", "section", "subsection", "page", "last_page", "text")


class Tables(dict):
    """What a night ingested."""

    folder = None

    def column(self, table, *columns):
        return [tuple(row[column] for column in columns) if columns[1:] else row[columns[0]] for row in self[table]]

    def ids(self, level):
        return dict(self.column(f"{level}s", level, "id"))

    @property
    def verdicts(self):
        return self.column("reviews", "prerequisite", "dependent", "label")

    @property
    def problems(self):
        return self.column("sheet_problems", "kind", "row_number")


@pytest.fixture
def load(tmp_path_factory):
    """Ingest sheets, books given as (number, title, text) headings, and recordings given as their sentences.

    A heading may add its kind. A proposal is a name or a row. `after` is the night before. Every load also checks
    that ingesting again on top of its result changes nothing.
    """

    def book(headings):
        rows, chapter = [], None
        for position, (number, title, text, *kind) in enumerate(headings, 1):
            is_chapter = number is not None and "." not in number
            chapter = title if is_chapter else chapter
            place = (chapter, None if is_chapter else title, None, position, position + 1)
            rows.append(dict(zip(SECTION, (position, 2 - is_chapter, number, title, *place, text), strict=True)))
            rows[-1] |= {"kind": kind[0] if kind else None, "printed_page": str(100 + position)}
        folder = tmp_path_factory.mktemp("book")
        pq.write_table(pa.Table.from_pylist(rows), folder / "sections.parquet")
        return folder

    def recording(sentences):
        folder = tmp_path_factory.mktemp("recording")
        segments.write([(30 * n, 30 * (n + 1), text) for n, text in enumerate(sentences)], "captions", folder)
        return folder

    def load(sheets, books=None, recordings=None, proposals=None, after=None, known=()):
        night = tmp_path_factory.mktemp("night")
        folder, material, out, again = folders = [night / name for name in ("c", "material", "out", "again")]
        for each in folders:
            each.mkdir()
        for file, content in sheets.items():
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_bytes(content.encode() if isinstance(content, str) else content)
        parsed = {file: book(headings) for file, headings in (books or {}).items()}
        heard = {file: None if said is None else recording(said) for file, said in (recordings or {}).items()}
        read_material("c", folder, parsed, heard, material, [file for file in sheets if role(file) == "details"], known)
        reviews = [file for file in sheets if role(file) == "review"]
        proposing = not lake.read(material, "concepts")
        if proposals is not None:
            rows = ({"concept": row} if isinstance(row, str) else row for row in proposals)
            lake.write(material, "proposals", "c", [{"is_proposed": True, "confidence": 0.5} | row for row in rows])
        elif proposing:
            propose("c", material, Settings(), material)
        resolve("c", folder, reviews, material, material if proposing else None, getattr(after, "folder", after), out)
        resolve("c", folder, reviews, material, material if proposing else None, out, again)
        tables = Tables({table: lake.read(out, table) for table in lake.INGESTED})
        assert tables == {table: lake.read(again, table) for table in lake.INGESTED}
        tables.folder = out
        return tables

    return load
