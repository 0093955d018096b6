with learned as materialized (
    select item from {{ ref('known_items') }}(in_collection, at_level, known)
),

links as materialized (
    select * from {{ ref('edges_at') }}(in_collection, at_level)
),

needs as (
    select
        links.dependent as item,
        count(*) as prerequisites,
        count(learned.item) as met
    from links
    left join learned on links.prerequisite = learned.item
    group by links.dependent
),

leads as (
    select
        prerequisite as item,
        count(*) as dependents
    from links
    group by prerequisite
)

select
    best.* exclude (depth, {{ later_columns() }}),  -- noqa: RF02
    coalesce(needs.met, 0) as builds_on,
    coalesce(leads.dependents, 0) as leads_to,
    {{ later_columns() }}
from {{ ref('best_lessons') }}(in_collection, at_level) as best
left join needs using (item)
left join leads using (item)
anti join learned using (item)
where coalesce(needs.met = needs.prerequisites, true)
order by builds_on > 0 desc, leads_to desc, item asc
