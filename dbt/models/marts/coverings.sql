select
    collection,
    resource,
    concept,
    mentions,
    teaches
from {{ source('lake', 'coverings') }}
