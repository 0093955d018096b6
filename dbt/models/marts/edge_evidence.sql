with edges as (
    select * from {{ ref('edges') }}
),

reasons as (
    select * from {{ ref('int_reasons') }}
),

explained as (
    select
        edges.*,
        reasons.rank as strength,
        reasons.kind,
        reasons.reason
    from edges
    inner join reasons using (collection, level, prerequisite, dependent)
    union all
    select
        *,
        0 as strength,
        'model' as kind,
        printf('Predicted, with a probability of %.2f. No label or review confirms it.', score) as reason
    from edges
    where origin = 'predicted'
)

select
    collection,
    level,
    prerequisite,
    dependent,
    origin,
    score,
    row_number() over (partition by collection, level, prerequisite, dependent order by strength) as rank,
    kind,
    reason,
    certainty,
    prerequisite_id,
    dependent_id
from explained
