with needs as (
    select * from {{ ref('needs') }}
    where not is_edge
),

reasons as (
    select * from {{ ref('int_reasons') }}
)

select
    collection,
    level,
    prerequisite,
    dependent,
    reasons.rank,
    reasons.kind,
    reasons.reason,
    needs.prerequisite_id,
    needs.dependent_id,
    reasons.cited_resource,
    reasons.cited_place,
    reasons.cited_page,
    reasons.cited_start
from reasons
inner join needs using (collection, level, prerequisite, dependent)
