select
    collection,
    level,
    model,
    status,
    note,
    is_default,
    background,
    coverage
from {{ source('lake', 'models') }}
