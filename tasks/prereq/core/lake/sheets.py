"""A collection's items, labels and reviews."""

import pyarrow as pa

from prereq.core.lake.columns import BOOL, INT, PAGES, PAIR, REAL, SHEET_ROW, TAXONOMY, TEXT, TEXTS, Schemas

TABLES: Schemas = {
    "concepts": {
        **dict.fromkeys(["id", "concept", "description", "wikipedia_title", "origin"], TEXT),
        "aliases": TEXTS,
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
    },
    "redirects": {"level": TEXT, "old_id": TEXT, "old_name": TEXT, "id": TEXT},
    "given_labels": {**PAIR, "label": INT, **SHEET_ROW},
    "given_containment": {"resource": TEXT, "concept": TEXT, "label": INT, **SHEET_ROW},
    "reviews": {**PAIR, "label": INT, "reviewer": TEXT, "reviewed_on": pa.date32(), "note": TEXT, **SHEET_ROW},
    "sheet_problems": {**PAIR, "kind": TEXT, "detail": TEXT, **SHEET_ROW},
    "transcripts": {"resource": TEXT, "file": TEXT, "start": REAL, "end": REAL, "text": TEXT, "origin": TEXT},
}
