-- The linter takes the parameters of a macro for columns, and cannot count the columns that one gives.
-- noqa: disable=RF02,AM04

create macro known_items(in_collection, at_level, known) as table
    with other_level as (
        select case at_level when 'concept' then 'resource' else 'concept' end as level
    ),

    named as (
        select
            item,
            bool_or(level = at_level) as is_at_level
        from items
        where collection = in_collection and item in (select unnest(known::varchar[]))
        group by item
    ),

    named_across as (
        select item from named
        where not is_at_level
    ),

    known_across as (
        select item from named_across
        union
        select item from prerequisites_of(
            in_collection,
            (select other_level.level from other_level),
            (select list(named_across.item) from named_across)
        )
    ),

    taught as (
        select
            item as concept,
            resource
        from lessons
        where collection = in_collection and level = 'concept'
    ),

    seeds as (
        select item from named
        where is_at_level
        union
        -- Who has been through a resource knows what it teaches.
        select taught.concept
        from taught
        inner join known_across on taught.resource = known_across.item
        where at_level = 'concept'
        union
        -- Who knows all that a resource teaches can skip it.
        select taught.resource
        from taught
        left join known_across on taught.concept = known_across.item
        where at_level = 'resource'
        group by taught.resource
        having count(known_across.item) = count(*)
    )

    select item from seeds
    union
    select item from prerequisites_of(in_collection, at_level, (select list(seeds.item) from seeds));

create macro best_lessons(in_collection, at_level) as table
    select
        items.item,
        items.title,
        items.depth,
        lessons.resource,
        lessons.resource_title,
        lessons.kind,
        lessons.file,
        lessons.start,
        lessons.page,
        lessons.last_page,
        lessons.minutes,
        lessons.place
    from items
    left join lessons
        on
            items.collection = lessons.collection
            and items.level = lessons.level
            and items.item = lessons.item
            and lessons.rank = 1
    where items.collection = in_collection and items.level = at_level;

create macro learning_path(in_collection, at_level, target, known) as table
    with needed as (
        (
            select item from prerequisites_of(in_collection, at_level, [target])
            except
            select item from known_items(in_collection, at_level, known)
        )
        union
        select target as item
    ),

    steps as (
        select
            -- An item is always deeper than its prerequisites.
            row_number() over (order by best.depth, best.item) as step,
            best.* exclude (depth)
        from best_lessons(in_collection, at_level) as best
        inner join needed on best.item = needed.item
    ),

    counted as (
        select
            *,
            row_number() over (partition by resource order by step) = 1 as is_first_use
        from steps
    )

    select
        * exclude (is_first_use),
        sum(case when is_first_use then coalesce(minutes, 0) else 0 end) over (order by step) as total_minutes
    from counted
    order by step;

create macro next_steps(in_collection, at_level, known) as table
    with learned as (
        select item from known_items(in_collection, at_level, known)
    ),

    needs as (
        select
            steps.dependent as item,
            count(*) as prerequisites,
            count(learned.item) as met
        from edges_at(in_collection, at_level) as steps
        left join learned on steps.prerequisite = learned.item
        group by steps.dependent
    ),

    leads as (
        select
            prerequisite as item,
            count(*) as dependents
        from edges_at(in_collection, at_level)
        group by prerequisite
    )

    select
        best.* exclude (depth),
        coalesce(needs.met, 0) as builds_on,
        coalesce(leads.dependents, 0) as leads_to
    from best_lessons(in_collection, at_level) as best
    left join needs on best.item = needs.item
    left join leads on best.item = leads.item
    where
        coalesce(needs.met = needs.prerequisites, true)
        and best.item not in (select learned.item from learned)
    order by builds_on > 0 desc, leads_to desc, best.item asc;
