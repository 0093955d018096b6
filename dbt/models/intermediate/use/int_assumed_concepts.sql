{% set fewest_mentions = 3 %}

with videos as (
    select
        resources.collection,
        resources.resource,
        resources.reading_order,
        items.depth,
        count(*) over (partition by resources.collection) as videos
    from {{ ref('resources') }} as resources
    inner join {{ ref('items') }} as items on resources.collection = items.collection and resources.id = items.id
    where resources.kind = 'video'
),

first_lessons as (
    select * from {{ ref('lessons') }}
    where level = 'concept' and kind = 'video'
    qualify row_number() over (partition by collection, item order by rank) = 1
),

used as (
    select
        coverings.*,
        videos.reading_order,
        videos.depth,
        -- A concept that every video names says little about this one.
        ln(1 + coverings.mentions)
        * ln(1 + videos.videos / count(*) over (partition by coverings.collection, coverings.concept)) as weight
    from {{ ref('coverings') }} as coverings
    inner join videos using (collection, resource)
    where coverings.mentions > 0
),

-- How many of the concepts that a video is the first lesson on need each other concept.
needed as (
    select
        first_lessons.collection,
        first_lessons.resource,
        needs.prerequisite as concept,
        count(*) as dependents
    from first_lessons
    inner join {{ ref('needs') }} as needs
        on first_lessons.collection = needs.collection and first_lessons.item_id = needs.dependent_id
    group by all
)

select
    used.collection,
    used.resource,
    used.concept,
    used.resource_id,
    used.concept_id,
    first_lessons.resource as lesson,
    first_lessons.resource_id as lesson_id,
    first_lessons.start,
    first_lessons."end",
    first_lessons.url,
    used.weight * (1 + sqrt(coalesce(needed.dependents, 0))) as weight
from used
inner join first_lessons on used.collection = first_lessons.collection and used.concept = first_lessons.item
inner join videos as earlier on used.collection = earlier.collection and first_lessons.resource = earlier.resource
left join needed
    on used.collection = needed.collection and used.resource = needed.resource and used.concept = needed.concept
where
    coalesce(earlier.reading_order < used.reading_order, earlier.depth < used.depth)
    and (used.mentions >= {{ fewest_mentions }} or needed.dependents > 0)
