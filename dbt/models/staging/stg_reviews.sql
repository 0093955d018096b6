select
    collection,
    level,
    prerequisite,
    dependent,
    label,
    reviewer,
    reviewed_on,
    sequence
from {{ source('lake', 'reviews') }}
