{{ config(materialized='view') }}

with pairs as (
    select * from {{ ref('int_explained_pairs') }}
),

resources as (
    select * from {{ ref('resources') }}
),

lessons as (
    select * from {{ ref('lessons') }}
),

placed as (
    select
        lessons.collection,
        lessons.level,
        lessons.item,
        lessons.rank,
        lessons.resource_title,
        resources.series,
        resources.position
    from lessons
    inner join resources using (collection, resource)
    where resources.position is not null
    qualify
        row_number() over (
            partition by lessons.collection, lessons.level, lessons.item, resources.series order by lessons.rank
        ) = 1
        and lessons.rank <= 5
)

select
    pairs.collection,
    pairs.level,
    pairs.prerequisite,
    pairs.dependent,
    'order' as kind,
    concat(
        if(pairs.level = 'concept', 'They are taught in this order', 'They come in this order'),
        ' in ', earlier.series, ': “', earlier.resource_title, '”, then “', later.resource_title, '”.'
    ) as reason
from pairs
inner join placed as earlier
    on pairs.collection = earlier.collection and pairs.level = earlier.level and pairs.prerequisite = earlier.item
inner join placed as later
    on pairs.collection = later.collection and pairs.level = later.level and pairs.dependent = later.item
where earlier.series = later.series and earlier.position < later.position
qualify
    row_number() over (
        partition by pairs.collection, pairs.level, pairs.prerequisite, pairs.dependent
        order by earlier.rank + later.rank, earlier.series
    ) = 1
