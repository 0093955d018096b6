{% set reach = var('reach', none) %}

-- The linter cannot yet parse an aggregate in USING KEY.
with recursive positives as (  -- noqa: PRS
    select * from {{ ref('int_given_labels') }}
    where label = 1 and level <> 'containment'
),

-- A pair given both ways says only that the two are related.
steps as materialized (
    select positives.* from positives
    anti join positives as reverse
        on
            positives.collection = reverse.collection and positives.level = reverse.level
            and positives.prerequisite = reverse.dependent and positives.dependent = reverse.prerequisite
),

-- Only a pair whose hops just fell is extended, so cycles end.
chains (collection, level, prerequisite, dependent, hops)
using key (collection, level, prerequisite, dependent, min(hops)) as (
    select
        collection,
        level,
        prerequisite,
        dependent,
        1 as hops
    from steps
    union
    select
        chains.collection,
        chains.level,
        chains.prerequisite,
        steps.dependent,
        chains.hops + 1 as hops
    from chains
    inner join steps
        on chains.collection = steps.collection and chains.level = steps.level and chains.dependent = steps.prerequisite
    where
        chains.prerequisite <> steps.dependent
        {% if reach %}and chains.hops < {{ reach }}{% endif %}
)

select * from chains
