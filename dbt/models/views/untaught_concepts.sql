with edges as (
    select * from {{ ref('edges') }}
),

coverings as (
    select * from {{ ref('coverings') }}
),

concepts as (
    select * from {{ ref('concepts') }}
),

dependents as (
    select
        collection,
        prerequisite as concept,
        list(dependent order by dependent) as needed_by
    from edges
    where level = 'concept'
    group by collection, prerequisite
),

mentions as (
    select
        collection,
        concept,
        list(resource order by resource) as mentioned_by
    from coverings
    where mentions > 0
    group by collection, concept
)

select
    concepts.collection,
    concepts.concept,
    coalesce(dependents.needed_by, []) as needed_by,
    coalesce(mentions.mentioned_by, []) as mentioned_by,
    concepts.id as concept_id
from concepts
left join dependents on concepts.collection = dependents.collection and concepts.concept = dependents.concept
left join mentions on concepts.collection = mentions.collection and concepts.concept = mentions.concept
where
    (dependents.concept is not null or mentions.concept is not null)
    and not exists (
        -- A concept's best mention stands in as its lesson even where it teaches little.
        select 1 from coverings
        where
            coverings.collection = concepts.collection
            and coverings.concept = concepts.concept
            and (coverings.teaches >= 0.5 or coverings.is_pinned)
    )
