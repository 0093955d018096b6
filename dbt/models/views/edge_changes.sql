with edges as (
    select * from {{ ref('edges') }}
),

previous_edges as (
    select * from {{ source('release', 'previous_edges') }}
),

-- Ids are compared, so that a rename is no change.
changes as (
    select
        edges.*,
        'gained' as change
    from edges
    anti join previous_edges using (collection, level, prerequisite_id, dependent_id)
    union all by name
    select
        previous_edges.*,
        'lost' as change
    from previous_edges
    anti join edges using (collection, level, prerequisite_id, dependent_id)
)

select
    collection,
    level,
    prerequisite,
    dependent,
    change,
    score,
    origin,
    prerequisite_id,
    dependent_id
from changes
