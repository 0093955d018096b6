with concepts as (
    select * from {{ ref('concepts') }}
),

texts as (
    select
        collection,
        concept,
        'name' as kind,
        1 as number,
        concept as text
    from concepts
    union all
    select
        collection,
        concept,
        'description' as kind,
        generate_subscripts({{ sentences('description') }}, 1) as number,
        unnest({{ sentences('description') }}) as text
    from concepts
)

select
    *,
    {{ plain_words('text') }} as words
from texts
