"""What a language model said."""

from prereq.core.lake.columns import BOOL, INT, PAIR, REAL, TEXT, TEXTS, Schemas

TABLES: Schemas = {
    # What it is shown: the listed concepts or else the proposals, and the resources in reading order.
    "outline_terms": {
        **dict.fromkeys(["concept", "description"], TEXT),
        "aliases": TEXTS,
        "confidence": REAL,
        **dict.fromkeys(["is_proposed", "is_listed"], BOOL),
    },
    "outline_sections": dict.fromkeys(["resource", "key", "series", "kind", "chapter", "title"], TEXT),
    # A row for each concept that a trusted model has answered for, by its name in `proposals` or in concepts.csv.
    # An empty `needs` means that it needs nothing.
    "model_lists": {"concept": TEXT, "needs": TEXTS, "model": TEXT},
    # The same lists as pairs, each with the label 1.
    "model_labels": {**PAIR, "label": INT, "model": TEXT, "quotation": TEXT},
}
