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
    row_number
from {{ source('lake', 'reviews') }}
