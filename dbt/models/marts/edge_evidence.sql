with edges as (
    select * from {{ ref('edges') }}
),

needs as (
    select * from {{ ref('needs') }}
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
        edges.*,
        0 as strength,
        'model' as kind,
        concat(
            if(
                needs.decided_by = 'model',
                printf('Predicted, with a probability of %.2f.', edges.score),
                'It is on the list that a language model wrote.'
            ),
            ' No label or review confirms it.'
        ) as reason
    from edges
    inner join needs using (collection, level, prerequisite, dependent)
    where edges.origin = 'predicted'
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
