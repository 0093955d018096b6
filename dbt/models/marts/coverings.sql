select
    collection,
    resource,
    concept,
    mentions,
    teaches,
    is_pinned,
    rank,
    page,
    printed_page,
    start,
    resource_id,
    concept_id,
    "offset",
    "end"
from {{ with_item_ids(source('lake', 'coverings'), ['resource', 'concept']) }}
