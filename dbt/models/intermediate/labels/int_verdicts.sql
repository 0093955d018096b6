with reviews as (
    select * from {{ ref('stg_reviews') }}
),

-- A reviewer has one vote, and may change their mind.
current_reviews as (
    select * from reviews
    qualify
        row_number() over (partition by collection, level, prerequisite, dependent, reviewer order by sequence desc) = 1
),

votes as (
    select
        collection,
        level,
        prerequisite,
        dependent,
        label,
        count(distinct coalesce(reviewer, '')) as reviewers,
        max(reviewed_on) as latest
    from current_reviews
    group by collection, level, prerequisite, dependent, label
),

leaders as (
    select * from votes
    qualify
        rank() over (
            partition by collection, level, prerequisite, dependent order by reviewers desc, latest desc nulls last
        ) = 1
)

select
    collection,
    level,
    prerequisite,
    dependent,
    min(label) as label
from leaders
group by collection, level, prerequisite, dependent
having count(*) = 1
