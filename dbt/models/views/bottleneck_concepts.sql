with recursive edges as (
    select * from {{ ref('edges') }}
),

lessons as (
    select * from {{ ref('lessons') }}
),

steps as materialized (
    select
        collection,
        prerequisite,
        prerequisite_id,
        dependent
    from edges
    where level = 'concept'
),

-- Following every concept would be quadratic.
hubs as materialized (
    select
        collection,
        prerequisite as concept,
        prerequisite_id as concept_id,
        count(*) as direct_dependents
    from steps
    group by collection, prerequisite, prerequisite_id
    qualify row_number() over (partition by collection order by direct_dependents desc, concept asc) <= 200
),

reached (collection, concept, item) as (
    select
        collection,
        concept,
        concept as item
    from hubs
    union
    select
        reached.collection,
        reached.concept,
        steps.dependent as item
    from reached
    inner join steps on reached.collection = steps.collection and reached.item = steps.prerequisite
),

reach as (
    select
        collection,
        concept,
        count(*) - 1 as all_dependents
    from reached
    group by collection, concept
),

taught as (
    select
        collection,
        item as concept,
        count(*) as lessons
    from lessons
    where level = 'concept'
    group by collection, item
)

select
    reach.collection,
    reach.concept,
    rank() over (partition by reach.collection order by reach.all_dependents desc) as rank,
    reach.all_dependents,
    hubs.direct_dependents,
    coalesce(taught.lessons, 0) as lessons,
    hubs.concept_id
from reach
inner join hubs on reach.collection = hubs.collection and reach.concept = hubs.concept
left join taught on reach.collection = taught.collection and reach.concept = taught.concept
