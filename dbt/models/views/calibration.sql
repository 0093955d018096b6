with held_out as (
    select * from {{ ref('held_out') }}
),

binned as (
    select
        *,
        least(floor(score * 10), 9) / 10 as band
    from held_out
)

select
    collection,
    level,
    model,
    holdout,
    band,
    count(*) as pairs,
    avg(score) as mean_score,
    avg(label) as share_true
from binned
group by collection, level, model, holdout, band
