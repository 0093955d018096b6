"""Small books in each format, with the markup that the usual programs write. Their sentences are model-written."""

import zipfile

import pytest

from prereq.core.settings.parser_options import Options
from prereq.ingest.textbooks.documents.convert import read_document, read_documents
from prereq.ingest.textbooks.documents.folders import bind
from prereq.ingest.textbooks.documents.sections import cut


def write(file, content):
    """A dict makes a zip archive."""
    file.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, dict):
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, part in content.items():
                archive.writestr(name, part)
    else:
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return file


@pytest.fixture
def save(tmp_path):
    return lambda name, content: write(tmp_path / name, content)


@pytest.fixture
def parse(save):
    return lambda name, content: cut(read_document(save(name, content), Options()))


@pytest.fixture
def shelve(tmp_path, save):
    def bound(files):
        for name, content in files.items():
            save(name, content)
        pages, faults = read_documents(tmp_path, sorted(files), Options())
        assert not faults
        return bind(pages)

    return bound
