select
    collection,
    level,
    model,
    status,
    note,
    is_default,
    background,
    coverage,
    topped_up
from {{ source('lake', 'models') }}
