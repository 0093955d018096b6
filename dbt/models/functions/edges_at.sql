select
    prerequisite,
    dependent,
    score,
    origin,
    certainty,
    prerequisite_id,
    dependent_id
from {{ ref('edges') }}
semi join {{ ref('find_graph') }}(in_collection, at_level) using (collection, level)
