select
    collection,
    concept,
    description,
    wikipedia_title,
    aliases,
    origin
from {{ source('lake', 'concepts') }}
