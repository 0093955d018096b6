select
    collection,
    level,
    item,
    cast({{ seeded('item', 'item') }} % {{ var('folds', 5) }} as integer) as fold,
    id as item_id
from {{ ref('stg_items') }}
