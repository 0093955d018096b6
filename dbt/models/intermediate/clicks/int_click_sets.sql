with labels as (
    select * from {{ ref('labels') }}
    where level = 'concept'
),

clicked as (
    select
        collection,
        prerequisite,
        dependent
    from {{ ref('click_features') }}
    where weight_sum > 0
),

-- Where the labels list only what is true, any other pair of labelled concepts counts as a 0.
closed_world as (
    select distinct
        collection,
        unnest([prerequisite, dependent]) as concept
    from labels
    where collection in (
        select listed.collection from labels as listed
        group by listed.collection
        having bool_or(listed.origin = 'sampled') or min(listed.label) = 1
    )
),

labelled as (
    select
        clicked.*,
        variants.is_closed,
        case
            when labels.origin = 'given' or (labels.origin = 'implied' and variants.is_closed) then labels.label
            when firsts.concept is not null and seconds.concept is not null then 0
        end as label
    from clicked
    cross join (values (false), (true)) as variants (is_closed)
    left join labels using (collection, prerequisite, dependent)
    left join closed_world as firsts on clicked.collection = firsts.collection and clicked.prerequisite = firsts.concept
    left join closed_world as seconds on clicked.collection = seconds.collection and clicked.dependent = seconds.concept
)

select
    *,
    row_number() over (
        partition by collection, is_closed, label
        order by {{ seeded('balance', 'prerequisite, dependent') }}, prerequisite, dependent
    ) <= least(sum(label) over variant, sum(1 - label) over variant) as is_balanced
from labelled
where label is not null
window variant as (partition by collection, is_closed)
