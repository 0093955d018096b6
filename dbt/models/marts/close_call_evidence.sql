with close_calls as (
    select * from {{ ref('close_calls') }}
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
    close_calls.prerequisite_id,
    close_calls.dependent_id,
    reasons.cited_resource,
    reasons.cited_place,
    reasons.cited_page,
    reasons.cited_start
from reasons
inner join close_calls using (collection, level, prerequisite, dependent)
