select
    collection,
    concept,
    description,
    wikipedia_title,
    aliases,
    origin
from {{ ref('stg_concepts') }}
