with items as (
    select
        collection,
        'concept' as level,
        concept as item
    from {{ ref('stg_concepts') }}
    union all
    select
        collection,
        'resource' as level,
        resource as item
    from {{ source('lake', 'resources') }}
)

select
    collection,
    level,
    item,
    cast({{ seeded('item', 'item') }} % {{ var('folds', 5) }} as integer) as fold
from items
