"""Types, and the groups of columns that several tables share."""

import pyarrow as pa

Schemas = dict[str, dict[str, pa.DataType]]

TEXT, INT, REAL, BOOL = pa.string(), pa.int32(), pa.float64(), pa.bool_()
TEXTS = pa.list_(TEXT)
PAIR = {"level": TEXT, "prerequisite": TEXT, "dependent": TEXT}
SHEET_ROW = {"file": TEXT, "row_number": INT}
PAGES = {"page": INT, "last_page": INT, "printed_page": TEXT, "printed_last_page": TEXT}
TAXONOMY = ("subject", "grade", "chapter", "topic", "subtopic")
