select
    collection,
    level,
    model,
    status,
    note,
    is_default,
    background,
    coverage,
    topped_up,
    behind
from {{ source('lake', 'models') }}
