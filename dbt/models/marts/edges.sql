select
    collection,
    level,
    prerequisite,
    dependent,
    score,
    origin
from {{ source('lake', 'edges') }}
