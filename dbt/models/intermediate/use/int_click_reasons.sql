{{ config(materialized='view') }}

with pairs as (
    select * from {{ ref('int_explained_pairs') }}
    where level = 'concept'
),

clicks as (
    select
        *,
        -- Wikimedia leaves out small counts, so a 0 does not mean that nobody clicked.
        format('{:,} times', cast(nullif(weight, 0) as bigint)) as onward,
        format('{:,} times', cast(nullif(backward_weight, 0) as bigint)) as back
    from {{ ref('click_features') }}
    where weight_sum > 0
)

select
    pairs.collection,
    pairs.level,
    pairs.prerequisite,
    pairs.dependent,
    'clicks' as kind,
    concat(
        'Wikipedia readers went from “', pairs.dependent, '” back to “', pairs.prerequisite, '” ',
        coalesce(clicks.back, 'too rarely to count'),
        ', and the other way ', coalesce(clicks.onward, 'too rarely to count'), '.'
    ) as reason
from pairs
inner join clicks using (collection, prerequisite, dependent)
