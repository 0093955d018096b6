select
    collection,
    level,
    model,
    feature,
    importance
from {{ source('lake', 'importances') }}
