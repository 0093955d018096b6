import pytest

from made_documents import WORD, docx, epub, paragraph
from prereq.core.errors import RejectedError
from prereq.ingest.collection.layout import unread_books

BOOK = epub({"a.html": "<h1>Speed</h1><p>Text.</p>"}, [])
ALIASES = "a0: &a0 [x, x, x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(30))
BAD = {
    "deep.html": (lambda: "<div>" * 5000 + "x", "nested more than 250 deep"),
    "deep.md": (lambda: ">" * 5000 + " x", "nested more than 250 deep"),
    "deep.ipynb": (lambda: "[" * 100_000, "nested more than 250 deep"),
    "deep.docx": (lambda: docx("<w:sdt>" * 5000 + "</w:sdt>" * 5000), "nested more than 250 deep"),
    "large.md": (lambda: b"x" * (65 << 20), "larger than 64 MiB"),
    "bomb.epub": (lambda: BOOK | {"OPS/a.html": b" " * (65 << 20)}, "unpacks to more than 64 MiB"),
    "many.pptx": (lambda: dict.fromkeys(map(str, range(20_001)), ""), "more than 20,000 files"),
    "_toc.yml": (lambda: f"{ALIASES}chapters: *a30", "more than 100,000 entries"),
    "locked.epub": (lambda: BOOK | {"META-INF/encryption.xml": '<e><CipherReference URI="OPS/a.html"/></e>'}, "DRM"),
    "old.docx": (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "Save it again as DOCX"),
    "book.docx": (lambda: BOOK, "lacks word/document.xml"),
    "cut.docx": (lambda: docx("<w:p>"), "is damaged"),
    "empty.docx": (lambda: docx(), "holds no text"),
    "cut.ipynb": (lambda: '{"cells": [{', "is damaged"),
    "picture.html": (lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text|not what its suffix says"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(parse, name):
    content, cause = BAD[name]
    with pytest.raises(RejectedError, match=f"{name} .*({cause})"):
        parse(name, content())


def test_nesting_within_the_limit_is_read(parse):
    assert parse("a.html", "<div>" * 245 + "Text.")[0].text == "Text."
    assert parse("a.docx", docx("<w:sdt>" * 240 + paragraph("Text.") + "</w:sdt>" * 240))[0].text == "Text."


def test_an_entity_brings_in_no_other_file(parse, save):
    secret = save("secret.txt", "password")
    body = f"<w:document {WORD}><w:body>{paragraph('Open&x; text.')}</w:body></w:document>"
    parts = docx() | {"word/document.xml": f'<!DOCTYPE d [<!ENTITY x SYSTEM "{secret.as_uri()}">]>{body}'}
    assert parse("a.docx", parts)[0].text == "Open text."


def test_another_type_is_told_what_to_be_and_a_sites_assets_are_not():
    names = ["a.doc", "a.txt", "README.md", "scans/1.png", "site/index.html", "site/img/1.png", "site/talk.ppt"]
    found = unread_books([f"textbooks/{name}" for name in names])
    assert {
        path.removeprefix("textbooks/"): why and why.partition("Save it as ")[2][:4] for path, why in found.items()
    } == {
        "a.doc": "DOCX",
        "a.txt": "Mark",
        "scans/1.png": "PDF.",
        "site/img/1.png": None,
        "site/talk.ppt": "PPTX",
    }
