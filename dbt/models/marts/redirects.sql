select
    redirects.collection,
    redirects.level,
    redirects.old_id,
    redirects.old_name,
    redirects.id,
    items.item
from {{ source('lake', 'redirects') }} as redirects
left join {{ ref('stg_items') }} as items using (collection, level, id)
