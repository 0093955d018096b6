with pairs as (
    select * from {{ ref('int_explained_pairs') }}
),

lessons as (
    select * from {{ ref('coverings') }}
    where rank is not null
),

mentioned as (
    select * from {{ ref('coverings') }}
    where mentions > 0
),

-- A resource that teaches the dependent concept names the prerequisite.
between_concepts as (
    select
        pairs.*,
        mentioned.resource,
        mentioned.concept,
        coalesce(lessons."offset", 0) as anchor,
        -lessons.rank as strength
    from pairs
    inner join lessons on pairs.collection = lessons.collection and pairs.dependent = lessons.concept
    inner join mentioned
        on
            pairs.collection = mentioned.collection
            and lessons.resource = mentioned.resource
            and pairs.prerequisite = mentioned.concept
    where pairs.level = 'concept' and lessons.rank <= 5
),

-- The dependent resource names a concept that the prerequisite teaches better.
between_resources as (
    select
        pairs.*,
        mentioned.resource,
        mentioned.concept,
        0 as anchor,
        lessons.teaches - mentioned.teaches as strength
    from pairs
    inner join lessons on pairs.collection = lessons.collection and pairs.prerequisite = lessons.resource
    inner join mentioned
        on
            pairs.collection = mentioned.collection
            and pairs.dependent = mentioned.resource
            and lessons.concept = mentioned.concept
    where pairs.level = 'resource' and lessons.teaches > mentioned.teaches
),

uses as (
    select * from between_concepts
    union all
    select * from between_resources
)

select
    collection,
    level,
    prerequisite,
    dependent,
    resource,
    concept,
    anchor
from uses
qualify
    row_number() over (partition by collection, level, prerequisite, dependent order by strength desc, concept asc) = 1
