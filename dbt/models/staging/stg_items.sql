select
    collection,
    'concept' as level,
    concept as item,
    id
from {{ source('lake', 'concepts') }}
union all
select
    collection,
    'resource' as level,
    resource as item,
    id
from {{ source('lake', 'resources') }}
