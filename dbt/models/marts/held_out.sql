select
    collection,
    level,
    prerequisite,
    dependent,
    model,
    holdout,
    label,
    score
from {{ source('lake', 'held_out') }}
