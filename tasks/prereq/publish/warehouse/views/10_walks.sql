-- Walks over `edges`. A macro's parameters hide columns of the same name, hence `in_collection` and `at_level`.
-- noqa: disable=RF02,RF03

create macro edges_at(in_collection, at_level) as table
    select
        prerequisite,
        dependent,
        score,
        origin
    from edges
    where collection = in_collection and level = at_level;

create macro prerequisites_of(in_collection, at_level, targets) as table
    with recursive steps as materialized (
        select
            prerequisite,
            dependent
        from edges_at(in_collection, at_level)
    ),

    reached (item) as (
        select steps.prerequisite
        from steps
        where steps.dependent in (select unnest(targets::varchar[]))
        union
        select steps.prerequisite
        from reached
        inner join steps on reached.item = steps.dependent
    )

    select item from reached;

create macro dependents_of(in_collection, at_level, targets) as table
    with recursive steps as materialized (
        select
            prerequisite,
            dependent
        from edges_at(in_collection, at_level)
    ),

    reached (item) as (
        select steps.dependent
        from steps
        where steps.prerequisite in (select unnest(targets::varchar[]))
        union
        select steps.dependent
        from reached
        inner join steps on reached.item = steps.prerequisite
    )

    select item from reached;

create macro edges_between(in_collection, at_level, first_item, last_item) as table
    with on_the_way as (
        (
            select item from dependents_of(in_collection, at_level, [first_item])
            intersect
            select item from prerequisites_of(in_collection, at_level, [last_item])
        )
        union
        select unnest([first_item, last_item]) as item
    )

    select
        steps.prerequisite,
        steps.dependent,
        steps.score,
        steps.origin
    from edges_at(in_collection, at_level) as steps
    where
        steps.prerequisite <> last_item
        and steps.prerequisite in (select on_the_way.item from on_the_way)
        and steps.dependent in (select on_the_way.item from on_the_way);
