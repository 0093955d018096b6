select
    collection,
    level,
    prerequisite,
    dependent,
    score,
    origin,
    certainty,
    prerequisite_id,
    dependent_id
from {{ with_pair_ids(source('lake', 'edges')) }}
