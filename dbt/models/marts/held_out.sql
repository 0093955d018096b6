select
    collection,
    level,
    prerequisite,
    dependent,
    model,
    holdout,
    label,
    score,
    prerequisite_id,
    dependent_id
from {{ with_pair_ids(source('lake', 'held_out')) }}
