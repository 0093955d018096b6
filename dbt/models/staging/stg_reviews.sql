select
    collection,
    level,
    prerequisite,
    dependent,
    label,
    reviewer,
    reviewed_on
from {{ source('lake', 'reviews') }}
