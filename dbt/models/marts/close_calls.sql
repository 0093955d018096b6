with default_models as (
    select * from {{ source('lake', 'models') }}
    where is_default
),

likely as (
    select scores.* from {{ source('lake', 'scores') }} as scores
    semi join default_models using (collection, level, model)
    where scores.overall >= 0.02
),

known as (
    select * from {{ ref('int_known_pairs') }}
)

select
    collection,
    level,
    prerequisite,
    dependent,
    cast(likely.overall as double) as score
from likely
anti join known using (collection, level, prerequisite, dependent)
qualify
    row_number() over (partition by collection, level, dependent order by likely.overall desc, prerequisite asc) <= 20
