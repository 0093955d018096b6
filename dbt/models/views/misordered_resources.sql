with lessons as (
    select * from {{ ref('lessons') }}
),

resources as (
    select * from {{ ref('resources') }}
),

edges as (
    select * from {{ ref('edges') }}
),

first_lessons as (
    select
        lessons.collection,
        lessons.item as concept,
        resources.series,
        arg_min(resources.resource, (resources.position, resources.resource)) as resource
    from lessons
    inner join resources on lessons.collection = resources.collection and lessons.resource = resources.resource
    where lessons.level = 'concept' and resources.position is not null
    group by lessons.collection, lessons.item, resources.series
),

needs as (
    select
        collection,
        dependent as resource,
        prerequisite,
        null as concept,
        null as needed_concept,
        score,
        origin,
        null as concept_id,
        null as needed_concept_id
    from edges
    where level = 'resource'
    union all
    select
        edges.collection,
        later.resource,
        earlier.resource as prerequisite,
        edges.dependent as concept,
        edges.prerequisite as needed_concept,
        edges.score,
        edges.origin,
        edges.dependent_id as concept_id,
        edges.prerequisite_id as needed_concept_id
    from edges
    inner join first_lessons as earlier
        on edges.collection = earlier.collection and edges.prerequisite = earlier.concept
    inner join first_lessons as later
        on
            edges.collection = later.collection
            and edges.dependent = later.concept
            and earlier.series = later.series
    where edges.level = 'concept'
)

select
    needs.collection,
    early.series,
    needs.resource,
    early.position,
    needs.prerequisite,
    late.position as prerequisite_position,
    needs.concept,
    needs.needed_concept,
    needs.score,
    needs.origin,
    early.id as resource_id,
    late.id as prerequisite_id,
    needs.concept_id,
    needs.needed_concept_id
from needs
inner join resources as early on needs.collection = early.collection and needs.resource = early.resource
inner join resources as late on needs.collection = late.collection and needs.prerequisite = late.resource
where early.series = late.series and early.position < late.position
