with recursive steps as materialized (
    select
        case when is_backwards then dependent else prerequisite end as source,
        case when is_backwards then prerequisite else dependent end as item
    from {{ ref('edges') }}
    where collection = in_collection and level = at_level
),

reached (item) as (
    select item from steps
    where source in (select unnest(cast(exact_names as varchar[])))
    union
    select steps.item
    from reached
    inner join steps on reached.item = steps.source
)

select item from reached
