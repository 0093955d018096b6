with concepts as (
    select * from {{ ref('concepts') }}
),

spellings as (
    select
        collection,
        concept,
        unnest(list_prepend(concept, aliases)) as spelling
    from concepts
),

-- Nobody writes "Work (physics)" in a sentence.
unqualified as (
    select
        collection,
        concept,
        regexp_replace(spelling, '\([^)]*\)$', '') as spelling
    from spellings
),

folded as (
    select distinct
        collection,
        concept,
        {{ plain_words('spelling') }} as words,
        -- "Bile aids digestion" does not name AIDS.
        regexp_extract(spelling, '^[A-Z]{2,}$') as capitals
    from unqualified
)

select
    collection,
    concept,
    words,
    capitals,
    regexp_replace(split_part(words, ' ', 2), '(..)y$', '\1') as stem
from folded
where trim(words) <> ''
