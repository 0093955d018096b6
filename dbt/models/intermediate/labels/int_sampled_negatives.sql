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
        unnest([true, level <> 'containment']) as may_be_prerequisite,
        unnest([level <> 'containment', true]) as may_be_dependent
    from known
    where origin = 'given'
),

prerequisites as (
    select
        collection,
        level,
        item,
        row_number() over (partition by collection, level order by {{ seeded('lead', 'item') }}, item) as place
    from labelled
    where may_be_prerequisite
),

dependents as (
    select
        collection,
        level,
        item,
        row_number() over (partition by collection, level order by {{ seeded('follow', 'item') }}, item) as place
    from labelled
    where may_be_dependent
),

-- Each prerequisite is paired with a few times its share of the shuffled dependents, rather than all of them.
widths as (
    select
        shortfalls.collection,
        shortfalls.level,
        shortfalls.needed,
        (
            select count(*) from dependents
            where dependents.collection = shortfalls.collection and dependents.level = shortfalls.level
        ) as size,
        4 * shortfalls.needed // count(*) + 8 as width
    from shortfalls
    inner join prerequisites using (collection, level)
    where shortfalls.needed > 0
    group by shortfalls.collection, shortfalls.level, shortfalls.needed
),

draws as (
    select
        collection,
        level,
        widths.needed,
        prerequisites.item,
        (prerequisites.place * widths.width + unnest(range(least(widths.width, widths.size))))
        % widths.size + 1 as place
    from prerequisites
    inner join widths using (collection, level)
),

candidates as (
    select
        collection,
        level,
        draws.needed,
        draws.item as prerequisite,
        dependents.item as dependent
    from draws
    inner join dependents using (collection, level, place)
    where draws.item <> dependents.item or level = 'containment'
),

unlabelled as (
    select
        candidates.*,
        {{ seeded('negative', 'prerequisite, dependent') }} as sort_key
    from candidates
    anti join known using (collection, level, prerequisite, dependent)
    anti join closure using (collection, level, prerequisite, dependent)
    anti join sheet_labels using (collection, level, prerequisite, dependent)
),

-- Sorting the keys alone is cheap, and rules out most pairs before their names are sorted.
cutoffs as (
    select
        collection,
        level,
        list_extract(list_sort(list(sort_key)), least(needed, count(*))) as last_key
    from unlabelled
    group by collection, level, needed
)

select
    collection,
    level,
    unlabelled.prerequisite,
    unlabelled.dependent
from unlabelled
inner join cutoffs using (collection, level)
where unlabelled.sort_key <= cutoffs.last_key
qualify
    row_number() over (
        partition by collection, level
        order by unlabelled.sort_key, unlabelled.prerequisite, unlabelled.dependent
    ) <= unlabelled.needed
