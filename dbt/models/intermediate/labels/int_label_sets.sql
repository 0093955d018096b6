-- Its two readers take different levels, so nothing is computed twice.
{{ config(materialized='view') }}

{% set either_way = 'least(prerequisite, dependent), greatest(prerequisite, dependent)' %}

with known as (
    select * from {{ ref('int_known_pairs') }}
),

sampled as (
    select * from {{ ref('int_sampled_negatives') }}
),

pairs as (
    select * from known
    union all by name
    select
        *,
        0 as label,
        false as is_reviewed,
        'sampled' as origin
    from sampled
),

assigned as (
    select
        *,
        {{ seeded('split', either_way) }} % 10 as tenth,
        cast({{ seeded('fold', either_way) }} % {{ var('folds', 5) }} as integer) as fold,
        row_number() over (
            partition by collection, level, label
            order by {{ seeded('balance', 'prerequisite, dependent') }}, prerequisite, dependent
        ) as place_in_class,
        least(sum(label) over whole_level, sum(1 - label) over whole_level) as smaller_class
    from pairs
    window whole_level as (partition by collection, level)
)

select
    collection,
    level,
    prerequisite,
    dependent,
    label,
    origin,
    hops,
    is_reviewed,
    place_in_class <= smaller_class as is_balanced,
    case tenth when 9 then 'test' when 8 then 'validation' else 'train' end as split,
    fold
from assigned
