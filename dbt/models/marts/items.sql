with states as (
    select * from {{ source('lake', 'item_states') }}
),

listed as (
    select
        collection,
        'concept' as level,
        concept as item,
        concept as title,
        description as text,
        aliases,
        id
    from {{ ref('concepts') }}
    union all
    select
        collection,
        'resource' as level,
        resource as item,
        coalesce(nullif(title, ''), resource) as title,
        text,
        null as aliases,
        id
    from {{ ref('resources') }}
)

select
    listed.collection,
    listed.level,
    listed.item,
    listed.title,
    if(length(listed.text) > 220, regexp_replace(left(listed.text, 220), '\s+\S*$', '') || '…', listed.text) as summary,
    coalesce(listed.aliases, []) as aliases,
    states.depth,
    listed.id,
    states.status,
    states.is_assumed
from listed
left join states using (collection, level, item)
