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
    sequence
from {{ source('lake', 'corrections') }}
