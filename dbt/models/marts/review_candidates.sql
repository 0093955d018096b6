with close_calls as (
    select * from {{ ref('close_calls') }}
),

default_models as (
    select * from {{ ref('models') }}
    where is_default
),

scores as (
    select lake_scores.* from {{ source('lake', 'scores') }} as lake_scores
    semi join default_models using (collection, level, model)
)

select
    close_calls.collection,
    close_calls.level,
    close_calls.prerequisite,
    close_calls.dependent,
    cast(scores.score as double) as chance_of_yes,
    close_calls.prerequisite_id,
    close_calls.dependent_id
from close_calls
inner join scores using (collection, level, prerequisite, dependent)
