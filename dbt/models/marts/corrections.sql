select
    collection,
    action,
    level,
    item,
    "to",
    reviewer,
    reviewed_on,
    note,
    file,
    row_number,
    sequence,
    start,
    "end",
    page
from {{ source('lake', 'corrections') }}
