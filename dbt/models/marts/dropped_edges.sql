select
    collection,
    level,
    prerequisite,
    dependent,
    score,
    origin,
    reason
from {{ source('lake', 'dropped_edges') }}
