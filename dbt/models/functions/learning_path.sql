with graph as materialized (
    select * from {{ ref('find_graph') }}(in_collection, at_level)
),

goal as materialized (
    select item from {{ ref('find_items') }}({{ graph_arguments() }}, (select level from graph), [target])
),

needed as (
    (
        select item from {{ ref('walk_edges') }}({{ graph_arguments() }}, (select list(item) from goal), true)
        except
        select item from {{ ref('known_items') }}(in_collection, at_level, known)
    )
    union
    select item from goal
),

steps as (
    select
        -- An item is always deeper than its prerequisites.
        row_number() over (order by best.depth, best.item) as step,
        best.*
    from {{ ref('best_lessons') }}(in_collection, at_level) as best
    semi join needed using (item)
),

counted as (
    select
        *,
        row_number() over (partition by resource order by step) = 1 as is_first_use
    from steps
)

select
    * exclude (depth, is_first_use, {{ later_columns() }}),
    sum(case when is_first_use then coalesce(minutes, 0) else 0 end) over (order by step) as total_minutes,
    {{ later_columns() }}
from counted
order by step
