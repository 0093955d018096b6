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
        reasons.reason,
        reasons.cited_resource,
        reasons.cited_place,
        reasons.cited_page,
        reasons.cited_start
    from edges
    inner join reasons using (collection, level, prerequisite, dependent)
    union all by name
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
    dependent_id,
    cited_resource,
    cited_place,
    cited_page,
    cited_start
from explained
