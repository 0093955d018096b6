with edges as (
    select * from {{ source('lake', 'edges') }}
)

select
    collection,
    level,
    prerequisite,
    dependent,
    needs.score,
    needs.origin,
    needs.certainty,
    needs.decided_by,
    edges.score is not null as is_edge,
    needs.prerequisite_id,
    needs.dependent_id
from {{ with_pair_ids(source('lake', 'needs')) }} as needs
left join edges using (collection, level, prerequisite, dependent)
