select
    collection,
    level,
    prerequisite,
    dependent,
    score,
    origin,
    reason,
    prerequisite_id,
    dependent_id
from {{ with_pair_ids(source('lake', 'dropped_edges')) }}
