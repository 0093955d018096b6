create view misordered_resources as
with first_lessons as (
    select
        lessons.collection,
        lessons.item as concept,
        resources.series,
        arg_min(resources.resource, (resources.position, resources.resource)) as resource
    from lessons
    inner join resources on lessons.collection = resources.collection and lessons.resource = resources.resource
    where lessons.level = 'concept' and resources.position is not null
    group by lessons.collection, lessons.item, resources.series
),

needs as (
    select
        collection,
        dependent as resource,
        prerequisite,
        null as concept,
        null as needed_concept,
        score,
        origin
    from edges
    where level = 'resource'
    union all
    select
        edges.collection,
        later.resource,
        earlier.resource as prerequisite,
        edges.dependent as concept,
        edges.prerequisite as needed_concept,
        edges.score,
        edges.origin
    from edges
    inner join first_lessons as earlier
        on edges.collection = earlier.collection and edges.prerequisite = earlier.concept
    inner join first_lessons as later
        on
            edges.collection = later.collection
            and edges.dependent = later.concept
            and earlier.series = later.series
    where edges.level = 'concept'
)

select
    needs.collection,
    early.series,
    needs.resource,
    early.position,
    needs.prerequisite,
    late.position as prerequisite_position,
    needs.concept,
    needs.needed_concept,
    needs.score,
    needs.origin
from needs
inner join resources as early on needs.collection = early.collection and needs.resource = early.resource
inner join resources as late on needs.collection = late.collection and needs.prerequisite = late.resource
where early.series = late.series and early.position < late.position;

comment on view misordered_resources is
'Resources that come before a prerequisite in their own book or course. One row for each edge that the order breaks.';
comment on column misordered_resources.collection is 'The collection.';
comment on column misordered_resources.series is 'The book or course.';
comment on column misordered_resources.position is 'The place of the early resource in the series.';
comment on column misordered_resources.score is 'The score of the edge.';
comment on column misordered_resources.origin is 'The origin of the edge.';
comment on column misordered_resources.resource is 'The resource that comes too early.';
comment on column misordered_resources.prerequisite is 'The later resource that it needs.';
comment on column misordered_resources.prerequisite_position is 'The place of the later resource in the series.';
comment on column misordered_resources.concept is
'The concept that the early resource is the first to teach. Null where the edge joins the resources themselves.';
comment on column misordered_resources.needed_concept is 'Its prerequisite, which the later resource first teaches.';

create view untaught_concepts as
with dependents as (
    select
        collection,
        prerequisite as concept,
        list(dependent order by dependent) as needed_by
    from edges
    where level = 'concept'
    group by collection, prerequisite
),

mentions as (
    select
        collection,
        concept,
        list(resource order by resource) as mentioned_by
    from coverings
    where mentions > 0
    group by collection, concept
)

select
    concepts.collection,
    concepts.concept,
    coalesce(dependents.needed_by, []) as needed_by,
    coalesce(mentions.mentioned_by, []) as mentioned_by
from concepts
left join dependents on concepts.collection = dependents.collection and concepts.concept = dependents.concept
left join mentions on concepts.collection = mentions.collection and concepts.concept = mentions.concept
where
    (dependents.concept is not null or mentions.concept is not null)
    and not exists (
        select 1 from lessons
        where lessons.collection = concepts.collection and lessons.level = 'concept' and lessons.item = concepts.concept
    );

comment on view untaught_concepts is
'Concepts that another concept needs or a resource mentions, and that no resource teaches.';
comment on column untaught_concepts.collection is 'The collection.';
comment on column untaught_concepts.concept is 'The concept.';
comment on column untaught_concepts.needed_by is 'The concepts that need it directly.';
comment on column untaught_concepts.mentioned_by is 'The resources that name it.';

create view retirement_impact as
select
    collection,
    prerequisite as resource,
    level,
    dependent as item,
    'needs it' as effect
from edges
where level = 'resource'
union all
select
    collection,
    min(resource) as resource,
    'concept' as level,
    item,
    'taught nowhere else' as effect
from lessons
where level = 'concept'
group by collection, item
having count(*) = 1;

comment on view retirement_impact is
'What would suffer directly if a resource were retired. `dependents_of` gives all that lies beyond.';
comment on column retirement_impact.collection is 'The collection.';
comment on column retirement_impact.level is 'The level of the item.';
comment on column retirement_impact.resource is 'The resource to be retired.';
comment on column retirement_impact.item is 'The resource or concept that would suffer.';
comment on column retirement_impact.effect is '`needs it` for a resource, or `taught nowhere else` for a concept.';

create view bottleneck_concepts as
with recursive steps as materialized (
    select
        collection,
        prerequisite,
        dependent
    from edges
    where level = 'concept'
),

-- Following every concept would be quadratic.
hubs as materialized (
    select
        collection,
        prerequisite as concept,
        count(*) as direct_dependents
    from steps
    group by collection, prerequisite
    qualify row_number() over (partition by collection order by direct_dependents desc, concept asc) <= 200
),

reached (collection, concept, item) as (
    select
        collection,
        concept,
        concept as item
    from hubs
    union
    select
        reached.collection,
        reached.concept,
        steps.dependent as item
    from reached
    inner join steps on reached.collection = steps.collection and reached.item = steps.prerequisite
),

reach as (
    select
        collection,
        concept,
        count(*) - 1 as all_dependents
    from reached
    group by collection, concept
),

taught as (
    select
        collection,
        item as concept,
        count(*) as lessons
    from lessons
    where level = 'concept'
    group by collection, item
)

select
    reach.collection,
    reach.concept,
    rank() over (partition by reach.collection order by reach.all_dependents desc) as rank,
    reach.all_dependents,
    hubs.direct_dependents,
    coalesce(taught.lessons, 0) as lessons
from reach
inner join hubs on reach.collection = hubs.collection and reach.concept = hubs.concept
left join taught on reach.collection = taught.collection and reach.concept = taught.concept;

comment on view bottleneck_concepts is
'Per collection, the 200 concepts with most direct dependents, by how many others a learner who misses them loses.';
comment on column bottleneck_concepts.collection is 'The collection.';
comment on column bottleneck_concepts.concept is 'The concept.';
comment on column bottleneck_concepts.rank is '1 for the concept of its collection that most others need.';
comment on column bottleneck_concepts.all_dependents is 'How many concepts need it, directly or not.';
comment on column bottleneck_concepts.direct_dependents is 'How many concepts need it directly.';
comment on column bottleneck_concepts.lessons is 'How many resources teach it.';

create view edge_changes as
select
    coalesce(edges.collection, previous_edges.collection) as collection,
    coalesce(edges.level, previous_edges.level) as level,
    coalesce(edges.prerequisite, previous_edges.prerequisite) as prerequisite,
    coalesce(edges.dependent, previous_edges.dependent) as dependent,
    case when edges.collection is null then 'lost' else 'gained' end as change,
    coalesce(edges.score, previous_edges.score) as score,
    coalesce(edges.origin, previous_edges.origin) as origin
from edges
full join previous_edges
    on
        edges.collection = previous_edges.collection
        and edges.level = previous_edges.level
        and edges.prerequisite = previous_edges.prerequisite
        and edges.dependent = previous_edges.dependent
where edges.collection is null or previous_edges.collection is null;

comment on view edge_changes is
'Edges gained and lost since the release before. A lost edge has the score and origin that it had then.';
comment on column edge_changes.collection is 'The collection.';
comment on column edge_changes.level is 'concept or resource.';
comment on column edge_changes.prerequisite is 'The item to learn first.';
comment on column edge_changes.dependent is 'The item that builds on it.';
comment on column edge_changes.score is 'The score of the edge.';
comment on column edge_changes.origin is 'given or predicted.';
comment on column edge_changes.change is 'gained or lost.';
