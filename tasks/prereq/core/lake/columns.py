"""Types, and the groups of columns that several tables share."""

import pyarrow as pa

Schemas = dict[str, dict[str, pa.DataType]]

TEXT, INT, REAL, BOOL = pa.string(), pa.int32(), pa.float64(), pa.bool_()
TEXTS = pa.list_(TEXT)
PAIR = {"level": TEXT, "prerequisite": TEXT, "dependent": TEXT}
SHEET_ROW = {"file": TEXT, "row_number": INT}
# Where a section lies, and in which book.
PAGES = {
    **dict.fromkeys(["page", "last_page"], INT),
    **dict.fromkeys(["printed_page", "printed_last_page", "book_title", "file_title"], TEXT),
}
TAXONOMY = ("subject", "grade", "chapter", "topic", "subtopic")
