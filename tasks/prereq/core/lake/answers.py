"""What a language model said."""

from prereq.core.lake.columns import INT, PAIR, TEXT, TEXTS, Schemas

TABLES: Schemas = {
    # A row for each concept that a trusted model has answered for, by its name in `proposals` or in concepts.csv.
    # An empty `needs` means that it needs nothing.
    "model_lists": {"concept": TEXT, "needs": TEXTS, "model": TEXT},
    # A row for each pair that was offered: 1 where it was picked as a direct prerequisite.
    "model_labels": {**PAIR, "label": INT, "model": TEXT, "quotation": TEXT},
}
