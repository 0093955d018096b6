select
    collection,
    level,
    prerequisite,
    dependent,
    label,
    reviewer,
    reviewed_on,
    note,
    file,
    row_number,
    prerequisite_id,
    dependent_id,
    sequence
from {{ with_pair_ids(source('lake', 'reviews')) }}
