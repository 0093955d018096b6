select
    collection,
    concept,
    description,
    wikipedia_title,
    aliases,
    origin,
    id,
    confidence
from {{ source('lake', 'concepts') }}
