"""The concepts that are found in a collection's texts, and where each is taught."""

from prereq.core.lake.columns import BOOL, INT, REAL, TEXT, TEXTS, Schemas

# `offset` counts characters of the resource's text, and `start` seconds of its recording.
_PLACE = {"offset": INT, "page": INT, "printed_page": TEXT, "start": REAL}

TABLES: Schemas = {
    # Near misses are kept too, with `is_proposed` false, for a language model to vet.
    "proposals": {
        **dict.fromkeys(["concept", "description"], TEXT),
        "aliases": TEXTS,
        "confidence": REAL,
        "is_proposed": BOOL,
        "proposed_in": TEXTS,  # the books or courses, by `series`
        "added_by": TEXT,  # the language model, where the concept is there on its word alone
    },
    "coverings": {
        "resource": TEXT,
        "concept": TEXT,
        "mentions": INT,
        "teaches": REAL,
        "is_pinned": BOOL,
        # The rest are set for lessons only: the rank among the concept's lessons, and where the explanation starts.
        "rank": INT,
        **_PLACE,
        "end": REAL,
    },
    # The mentions that can be quoted.
    "mentions": {"resource": TEXT, "concept": TEXT, **_PLACE},
    # Where in the books a video belongs, if the catalogue does not say.
    "placements": {"resource": TEXT, "chapter": TEXT, "topic": TEXT},
}
