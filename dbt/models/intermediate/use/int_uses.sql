with pairs as (
    select * from {{ ref('int_explained_pairs') }}
),

teachers as (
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
        coalesce(teachers."offset", 0) as anchor,
        -teachers.rank as strength
    from pairs
    inner join teachers on pairs.collection = teachers.collection and pairs.dependent = teachers.concept
    inner join mentioned
        on
            pairs.collection = mentioned.collection
            and teachers.resource = mentioned.resource
            and pairs.prerequisite = mentioned.concept
    where pairs.level = 'concept' and teachers.rank <= 5
),

-- The dependent resource names a concept that the prerequisite teaches better.
between_resources as (
    select
        pairs.*,
        mentioned.resource,
        mentioned.concept,
        0 as anchor,
        teachers.teaches - mentioned.teaches as strength
    from pairs
    inner join teachers on pairs.collection = teachers.collection and pairs.prerequisite = teachers.resource
    inner join mentioned
        on
            pairs.collection = mentioned.collection
            and pairs.dependent = mentioned.resource
            and teachers.concept = mentioned.concept
    where pairs.level = 'resource' and teachers.teaches > mentioned.teaches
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
