{% set depth = var('depth', none) %}

with recursive positives as (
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

-- Breadth first: a pair is extended only in the round that first reaches it, so cycles end.
chains (collection, level, prerequisite, dependent, hops) using key (collection, level, prerequisite, dependent) as (
    select
        collection,
        level,
        prerequisite,
        dependent,
        1 as hops
    from steps
    union all
    select distinct
        chains.collection,
        chains.level,
        chains.prerequisite,
        steps.dependent,
        chains.hops + 1 as hops
    from chains
    inner join steps
        on chains.collection = steps.collection and chains.level = steps.level and chains.dependent = steps.prerequisite
    anti join recurring.chains as seen
        on
            chains.collection = seen.collection and chains.level = seen.level
            and chains.prerequisite = seen.prerequisite and steps.dependent = seen.dependent
    where
        chains.prerequisite <> steps.dependent
        {% if depth %}and chains.hops < {{ depth }}{% endif %}
)

select * from chains
