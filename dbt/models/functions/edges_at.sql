select
    edges.prerequisite,
    edges.dependent,
    edges.score,
    edges.origin,
    edges.certainty,
    edges.prerequisite_id,
    edges.dependent_id
from {{ ref('edges') }} as edges
semi join {{ ref('find_graph') }}(in_collection, at_level) using (collection, level)
