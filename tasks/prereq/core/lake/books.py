"""What the textbook parser writes."""

import pyarrow as pa

from prereq.core.lake.columns import INT, PAGES, TEXT, Schemas

TABLES: Schemas = {
    "sections": {
        **dict.fromkeys(["resource", "file", "number", "title", "chapter", "section", "subsection", "text"], TEXT),
        **PAGES,
        "position": INT,
        "level": INT,
        "kind": TEXT,
        # Offsets count characters of `text`.
        "page_starts": pa.list_(pa.struct({"offset": INT, "page": INT, "printed_page": TEXT})),
        "emphasis": pa.list_(pa.struct({"start": INT, "end": INT, "style": TEXT})),
    },
}
