"""A collection's items, labels and reviews."""

import pyarrow as pa

from prereq.core.lake.columns import BOOL, INT, PAGES, PAIR, REAL, SHEET_ROW, TAXONOMY, TEXT, TEXTS, Schemas

_SIGNED = {"reviewer": TEXT, "reviewed_on": pa.date32(), "note": TEXT, **SHEET_ROW, "sequence": INT}

TABLES: Schemas = {
    "concepts": {
        **dict.fromkeys(["id", "concept", "description", "wikipedia_title", "origin"], TEXT),
        **dict.fromkeys(["aliases", "proposed_in"], TEXTS),
        "confidence": REAL,
    },
    "resources": {
        **dict.fromkeys(["id", "resource", "title", "text", "kind", "file", "series", *TAXONOMY], TEXT),
        **PAGES,
        "position": REAL,
        "minutes": REAL,
        "stage": REAL,
        "reading_order": INT,
        "also_called": TEXTS,
        "is_listed": BOOL,
        "url": TEXT,
        "url_before_second": TEXT,
        "chapters": pa.list_(pa.struct({"start": REAL, "title": TEXT})),
    },
    "redirects": {"level": TEXT, "old_id": TEXT, "old_name": TEXT, "id": TEXT},
    "given_labels": {**PAIR, "label": INT, **SHEET_ROW},
    "given_containment": {"resource": TEXT, "concept": TEXT, "label": INT, "is_pinned": BOOL, **SHEET_ROW}
    | {"typed_start": TEXT, "typed_end": TEXT, "typed_page": TEXT}
    | {"start": REAL, "end": REAL, "page": INT, "printed_page": TEXT},
    # `sequence` orders every row of every sheet in reviews/, oldest first.
    "reviews": {**PAIR, "label": INT, **_SIGNED},
    # The rows of corrections sheets as they were typed, whether or not they could be followed.
    "corrections": {**dict.fromkeys(["action", "level", "item", "to", "start", "end", "page"], TEXT), **_SIGNED},
    # What stands of the labels, verdicts and approvals, once the votes are counted.
    "settled_labels": {**PAIR, "label": INT, "is_reviewed": BOOL},
    "approvals": {"concept": TEXT, "needs": TEXTS},
    "sheet_problems": {**PAIR, "kind": TEXT, "detail": TEXT, **SHEET_ROW},
    "transcripts": {"resource": TEXT, "file": TEXT, "start": REAL, "end": REAL, "text": TEXT, "origin": TEXT},
    # The rest are not published. A release keeps these two for the editor: the items before any correction, and the
    # rows of the label and review sheets.
    "source_items": {
        **dict.fromkeys(["level", "id", "name", "title", "description", "origin", "merged_into"], TEXT),
        **dict.fromkeys(["names", "aliases", "mentioned_in"], TEXTS),
        **dict.fromkeys(["is_present", "is_spare", "is_remembered"], BOOL),
    },
    "statements": {
        **dict.fromkeys(["action", "first", "second", "level", "first_id", "second_id", "description"], TEXT),
        **{"reviewer": TEXT, "date": pa.date32(), "note": TEXT, **SHEET_ROW},
        **{"is_review": BOOL, "is_correction": BOOL, "arrival": INT},
        **dict.fromkeys(["start", "end", "page"], TEXT),
    },
    # It keeps the last two for the next ingestion.
    # Every item there has been, under the name that its source gives it.
    "identities": {
        **dict.fromkeys(["level", "id", "name", "origin", "merged_into"], TEXT),
        **dict.fromkeys(["description", "title", "series", "chapter"], TEXT),
        "names": TEXTS,
        "aliases": TEXTS,
        "is_present": BOOL,
        "shingles": INT,
        "sketch": pa.list_(pa.int64()),
    },
    # What each row of a sheet meant when it was first read.
    "bindings": {
        **dict.fromkeys(["file", "kind", "first", "second", "answer", "first_id", "second_id"], TEXT),
        "arrival": INT,
    },
}

MATERIAL: Schemas = {
    # Sections that teach nothing, such as exercises. One becomes a resource if a sheet uses it.
    "spare_resources": TABLES["resources"] | {"section_number": INT},
    # A row for each resource and then each spare one, from `text/shingles.py`.
    "sketches": {column: TABLES["identities"][column] for column in ("shingles", "sketch")},
}
