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
),

likeliest as (
    select likely.* from likely
    anti join known using (collection, level, prerequisite, dependent)
    qualify
        row_number() over (
            partition by likely.collection, likely.level, likely.dependent
            order by likely.overall desc, likely.prerequisite asc
        ) <= 20
)

select
    collection,
    level,
    prerequisite,
    dependent,
    cast(overall as double) as score,
    prerequisite_id,
    dependent_id
from {{ with_pair_ids('likeliest') }}
