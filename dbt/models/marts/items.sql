with recursive edges as (
    select * from {{ ref('edges') }}
),

listed as (
    select
        collection,
        'concept' as level,
        concept as item,
        concept as title,
        description as text,
        aliases,
        id
    from {{ ref('concepts') }}
    union all
    select
        collection,
        'resource' as level,
        resource as item,
        coalesce(nullif(title, ''), resource) as title,
        text,
        null as aliases,
        id
    from {{ ref('resources') }}
),

needs as materialized (
    select
        collection,
        level,
        prerequisite,
        dependent,
        count(*) over (partition by collection, level, dependent) as prerequisites
    from edges
),

-- A row is an item with how many of its prerequisites have yet to be placed. Each round places the items that wait
-- for none, and carries on those that have begun to wait, so an edge is followed only once.
rounds (collection, level, item, depth, waiting) as (
    select distinct
        first_edges.collection,
        first_edges.level,
        first_edges.prerequisite as item,
        0 as depth,
        cast(0 as bigint) as waiting
    from needs as first_edges
    anti join needs
        on
            first_edges.collection = needs.collection
            and first_edges.level = needs.level
            and first_edges.prerequisite = needs.dependent
    union all
    select
        rounds.collection,
        rounds.level,
        coalesce(needs.dependent, rounds.item) as item,
        max(rounds.depth) + 1 as depth,
        coalesce(max(nullif(rounds.waiting, 0)), max(needs.prerequisites)) - count(needs.dependent) as waiting
    from rounds
    left join needs
        on
            rounds.collection = needs.collection
            and rounds.level = needs.level
            and if(rounds.waiting = 0, rounds.item, null) = needs.prerequisite
    where
        (rounds.waiting > 0 or needs.dependent is not null)
        -- Should a cycle ever get into the edges, the checks must see it. This must not wait on it for ever.
        and rounds.depth < (select count(*) from listed)
    group by rounds.collection, rounds.level, coalesce(needs.dependent, rounds.item)
),

depths as (
    select * from rounds
    where waiting = 0
)

select
    listed.collection,
    listed.level,
    listed.item,
    listed.title,
    if(length(listed.text) > 220, regexp_replace(left(listed.text, 220), '\s+\S*$', '') || '…', listed.text) as summary,
    coalesce(listed.aliases, []) as aliases,
    coalesce(depths.depth, 0) as depth,
    listed.id
from listed
left join depths using (collection, level, item)
