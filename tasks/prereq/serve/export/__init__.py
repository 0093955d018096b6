"""The graph in formats that other systems read, and as hand-outs."""

HANDOUT_FORMATS = ("handouts", "cartridge")
FORMATS = ("csv", "parquet", "graphml", "case", *HANDOUT_FORMATS)
