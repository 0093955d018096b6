"""A collection's passages in a Tantivy index. A run writes it, and each release links to its files."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from tantivy import Document, Filter, Index, SchemaBuilder, Searcher, TextAnalyzer, TextAnalyzerBuilder, Tokenizer

from prereq.core.sql import literal
from prereq.serve.live import Connection
from prereq.serve.search.passages import TABLES, Cut, cut_texts

FOLDER = "search"  # beside the collection's tables
SCHEMA = (
    SchemaBuilder()
    .add_unsigned_field("number", indexed=True, fast=True)
    .add_unsigned_field("resource", fast=True)
    .add_text_field("headings", tokenizer_name="stems")
    .add_text_field("text", tokenizer_name="stems", stored=True)
    .add_bytes_field("where", stored=True)
    .build()
)


def _analyzer(*last: Filter) -> TextAnalyzer:
    builder = TextAnalyzerBuilder(Tokenizer.simple())
    for step in (Filter.remove_long(80), Filter.lowercase(), Filter.ascii_fold(), *last):
        builder = builder.filter(step)
    return builder.build()


WORDS, STEMS = _analyzer(), _analyzer(Filter.stemmer("english"))


def write_index(cuts: Iterable[Cut], folder: Path | None = None) -> Searcher:
    """With no folder, it stays in memory."""
    index = Index(SCHEMA, str(folder) if folder else None)
    index.register_tokenizer("stems", STEMS)
    writer, resources = index.writer(num_threads=1), dict[str, int]()  # one thread keeps ties in order
    for number, cut in enumerate(cuts):
        where = msgspec.json.encode([cut.resource_id, cut.span])
        document = Document(headings=cut.headings, text=cut.text, where=where)
        document.add_unsigned("number", number)
        document.add_unsigned("resource", resources.setdefault(cut.resource_id, len(resources)))
        writer.add_document(document)
    writer.commit()
    writer.wait_merging_threads()
    return _searcher(index)


def open_index(tables: Path, release: Connection) -> Searcher:
    """The one in a collection's folder. If this version of Tantivy can read none there, one is made in memory."""
    # Even a reader writes a lock beside the files, and a release is read-only. Once open, they need no path.
    with TemporaryDirectory() as links:
        for file in (tables / FOLDER).glob("[!.]*"):
            Path(links, file.name).symlink_to(file.absolute())
        if Index.exists(links) and Index.is_compatible(links):
            return _searcher(Index.open(links))
    # The published tables do not say where a section's pages begin.
    own = f"where collection = {literal(tables.name)}"
    queries = {table: f"select *, null as page_starts from main.{table} {own}" for table in TABLES}
    return write_index(cut_texts(release, queries))


def _searcher(index: Index) -> Searcher:
    index.register_tokenizer("stems", STEMS)
    index.config_reader("manual")
    return index.searcher()
