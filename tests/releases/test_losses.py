"""Accidents are told from ordinary edits, on the tables of two builds."""

from itertools import pairwise

import duckdb
import pytest

from prereq.publish.releases.losses import losses

NAMES = [f"idea {n}" for n in range(20)]
CHAIN = list(pairwise(NAMES))
COLUMNS = {
    "concepts": "concept text, description text, origin text, aliases text[]",
    "resources": "resource text, kind text, file text, series text",
    "labels": "level text, prerequisite text, dependent text, label int, origin text, is_reviewed bool",
    "containment": "origin text",
    "reviews": "file text",
    "corrections": "item text",
    "label_problems": "level text, kind text, file text, row_number int",
    "sections": "file text",
    "transcripts": "file text",
}


def concepts(names, origin="listed"):
    return {"concepts": [(name, f"About {name}.", origin, []) for name in names]}


def labels(pairs, label=1, reviewed=False):
    return {"labels": [("concept", a, b, label, "given", reviewed) for a, b in pairs]}


def books(*names):
    rows = [(f"{name}: {n}", "section", f"textbooks/{name}.pdf", name) for name in names for n in range(9)]
    return {"resources": rows, "sections": [(f"textbooks/{name}.pdf",) for name in names]}


def videos(count):
    return {"resources": [(str(n), "video", f"{n}.mp4", "videos") for n in range(count)]}


def problems(kind, count, file="concept_labels.csv"):
    return {"label_problems": [("concept", kind, file, n) for n in range(count)]}


def write(folder, tables):
    folder.mkdir(parents=True)
    with duckdb.connect() as connection:
        for table, columns in COLUMNS.items():
            connection.execute(f"create table {table} ({columns})")
            for row in tables.get(table, []):
                connection.execute(f"insert into {table} values ({', '.join('?' * len(row))})", row)
            connection.sql(f"select *, '{folder.name}' as collection from {table}").write_parquet(
                str(folder / f"{table}.parquet")
            )
    return folder


@pytest.fixture
def found(tmp_path):
    def compare(live, proposed, known=()):
        write(tmp_path / "live/chemistry", concepts([f"salt {n}" for n in range(6)], "proposed"))
        folders = write(tmp_path / "live/physics", live), write(tmp_path / "new/physics", proposed)
        return " and ".join(losses(*folders, {"textbooks/a.pdf": "It is cut short."}, known))

    return compare


LISTED, PROPOSED = concepts(NAMES), concepts(NAMES, "proposed")
ACCIDENTS = {
    "lose 17 of 20 listed concepts": (LISTED, concepts(NAMES[:3])),
    "lose 20 of 20 listed concepts": (LISTED, PROPOSED),
    "lose 19 of 19 concept labels": (LISTED | labels(CHAIN), LISTED),
    "reverse or deny 19 of 19 labels": (labels(CHAIN), labels(pair[::-1] for pair in CHAIN)),
    "reverse or deny 12 of 12 labels": (labels(CHAIN[:12]), labels(CHAIN[:12], label=0)),
    "reverse or deny 19 of 19 verdicts": (labels(CHAIN, 1, True), labels((pair[::-1] for pair in CHAIN), 1, True)),
    "lose 3 of 4 books": (books("b", "c", "d", "e"), books("b")),
    "lose 9 of 10 videos or listed resources": (videos(10), videos(1)),
    "lose 12 of 12 verdicts": (LISTED | {"reviews": [("reviews/r.csv",)] * 12}, LISTED),
    "lose the text of textbooks/a.pdf (It is cut short)": (LISTED | books("a"), LISTED),
    "lose the text of textbooks/b.pdf (It is cut short)": (LISTED | books("b"), LISTED),
    "lose all 22 concepts and resources": (PROPOSED | videos(2), {}),
    "list 6 concepts of chemistry here": (PROPOSED, concepts([*NAMES, *(f"salt {n}" for n in range(6))])),
}
EDITS = {
    "one book of two is deleted": (PROPOSED | books("b", "c"), concepts(NAMES[:4], "proposed") | books("b")),
    "the only book is deleted from beside a list": (LISTED | books("b"), LISTED),
    "every book is renamed": (books("b", "c", "d"), books("e", "f", "g")),
    "proposals are pruned into a list": (PROPOSED, concepts(NAMES[:3])),
    "a few concepts go, and their labels dangle": (
        LISTED | labels(CHAIN),
        concepts(NAMES[::2]) | problems("unknown_item", 19),
    ),
    "a teacher drops most of a list": (LISTED, concepts(NAMES[:3]) | {"corrections": [(name,) for name in NAMES[3:]]}),
    "verdicts overrule a sheet": (labels(CHAIN), labels(CHAIN, 0, True) | problems("overruled", 19)),
    "the only verdict is undone": (LISTED | {"reviews": [("reviews/r.csv",)]}, LISTED),
    "labels that run both ways stay": (labels([*CHAIN, *(pair[::-1] for pair in CHAIN)]),) * 2,
}


@pytest.mark.parametrize("loss", ACCIDENTS)
def test_an_accident_is_named(found, loss):
    assert loss in found(*ACCIDENTS[loss])


@pytest.mark.parametrize("edit", EDITS)
def test_an_ordinary_edit_passes(found, edit):
    assert found(*EDITS[edit], known=["textbooks/a.pdf"]) == ""
