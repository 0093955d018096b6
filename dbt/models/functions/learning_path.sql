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

-- In minutes from the start of the resource. Passages may overlap, and each minute counts once.
spans as (
    select
        step,
        resource,
        if("end" is null, 0, start / 60) as low,
        low + minutes as high
    from steps
    where minutes > 0
),

cuts as (
    select distinct
        resource,
        unnest([low, high]) as cut
    from spans
),

pieces as (
    select
        resource,
        cut as low,
        lead(cut) over (partition by resource order by cut) as high
    from cuts
),

first_uses as (
    select
        min(spans.step) as step,
        pieces.high - pieces.low as minutes
    from pieces
    inner join spans on pieces.resource = spans.resource and pieces.low >= spans.low and pieces.high <= spans.high
    group by pieces.resource, pieces.low, pieces.high
),

added as (
    select
        step,
        sum(minutes) as new_minutes
    from first_uses
    group by step
),

timed as (
    select
        steps.*,
        added.new_minutes
    from steps
    left join added using (step)
)

select
    * exclude (depth, new_minutes, {{ later_columns() }}),
    sum(coalesce(new_minutes, 0)) over (order by step) as total_minutes,
    {{ later_columns() }}
from timed
order by step
