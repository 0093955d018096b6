with known as (
    select * from {{ ref('int_known_pairs') }}
),

closure as (
    select * from {{ ref('int_closure') }}
),

sheet_labels as (
    select * from {{ ref('stg_sheet_labels') }}
),

-- Labels that are over 80% ones list what is true and leave the rest unsaid. A reviewer's 0s don't change that.
shortfalls as (
    select
        collection,
        level,
        cast(sum(2 * label - 1) as bigint) as needed
    from known
    group by collection, level
    having
        avg(label) filter (where origin = 'given') > 0.8
        or avg(label) filter (where origin = 'given' and not is_reviewed) > 0.8
),

-- Only labelled items take part: nothing is known about the others.
labelled as (
    select distinct
        collection,
        level,
        unnest([prerequisite, dependent]) as item,
        unnest([true, level <> 'containment']) as can_lead,
        unnest([level <> 'containment', true]) as can_follow
    from known
    where origin = 'given'
),

leaders as (
    select
        collection,
        level,
        item,
        row_number() over (partition by collection, level order by {{ seeded('lead', 'item') }}, item) as place
    from labelled
    where can_lead
),

followers as (
    select
        collection,
        level,
        item,
        row_number() over (partition by collection, level order by {{ seeded('follow', 'item') }}, item) as place
    from labelled
    where can_follow
),

-- Each leader meets a few times its share of the shuffled followers, rather than all of them.
widths as (
    select
        shortfalls.collection,
        shortfalls.level,
        shortfalls.needed,
        (
            select count(*) from followers
            where followers.collection = shortfalls.collection and followers.level = shortfalls.level
        ) as size,
        4 * shortfalls.needed // count(*) + 8 as width
    from shortfalls
    inner join leaders using (collection, level)
    where shortfalls.needed > 0
    group by shortfalls.collection, shortfalls.level, shortfalls.needed
),

draws as (
    select
        collection,
        level,
        widths.needed,
        leaders.item,
        (leaders.place * widths.width + unnest(range(least(widths.width, widths.size)))) % widths.size + 1 as place
    from leaders
    inner join widths using (collection, level)
),

candidates as (
    select
        collection,
        level,
        draws.needed,
        draws.item as prerequisite,
        followers.item as dependent
    from draws
    inner join followers using (collection, level, place)
    where draws.item <> followers.item or level = 'containment'
)

select
    collection,
    level,
    prerequisite,
    dependent
from candidates
anti join known using (collection, level, prerequisite, dependent)
anti join closure using (collection, level, prerequisite, dependent)
anti join sheet_labels using (collection, level, prerequisite, dependent)
qualify
    row_number() over (
        partition by collection, level
        order by {{ seeded('negative', 'prerequisite, dependent') }}, prerequisite, dependent
    ) <= candidates.needed
