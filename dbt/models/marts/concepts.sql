select
    collection,
    concept,
    description,
    wikipedia_title,
    aliases,
    origin,
    id,
    confidence
from {{ ref('stg_concepts') }}
