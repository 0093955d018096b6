"""What a language model said."""

from prereq.core.lake.columns import INT, PAIR, TEXT, Schemas

# A row for each pair that was offered: 1 where it was picked as a direct prerequisite.
TABLES: Schemas = {"model_labels": {**PAIR, "label": INT, "model": TEXT, "quotation": TEXT}}
