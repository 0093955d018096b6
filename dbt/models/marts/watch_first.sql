{% set most_concepts = 8 %}

with assumed as (
    select * from {{ ref('int_assumed_concepts') }}
),

known as (
    select
        collection,
        id as concept_id
    from {{ ref('items') }}
    where is_assumed
),

unknown as (
    select assumed.* from assumed
    anti join known using (collection, concept_id)
)

select
    collection,
    resource,
    row_number() over (partition by collection, resource order by weight desc, concept asc) as rank,
    concept,
    lesson,
    start,
    "end",
    url,
    resource_id,
    concept_id,
    lesson_id
from unknown
qualify rank <= {{ most_concepts }}
