{% set least_confidence = 0.8 %}
{% set fewest_mentions = 3 %}
{% set least_weight = 0.5 %}
{# What more resources than this name before its lesson is something that readers are taken to know. #}
{% set most_earlier_uses = 2 %}

with resources as (
    select
        * exclude (chapter),
        coalesce(chapter, resource) as chapter
    from {{ ref('resources') }}
),

needs as (
    select * from {{ ref('needs') }}
),

placed as (
    select
        coverings.* exclude (teaches),
        resources.series,
        resources.position,
        resources.stage,
        resources.chapter,
        if(coverings.is_pinned, 1, coverings.teaches) as teaches
    from {{ ref('coverings') }} as coverings
    inner join resources using (collection, resource)
),

first_lessons as (
    select * from placed
    where teaches >= 0.5 and position is not null
    qualify row_number() over (partition by collection, series, concept order by position, resource) = 1
),

-- Of the concepts that a resource is the first to teach, the one that most surely needs each other concept.
lesson_needs as (
    select
        first_lessons.collection,
        first_lessons.resource,
        needs.prerequisite as needed_concept,
        needs.dependent as concept,
        needs.dependent_id as concept_id,
        needs.score,
        needs.origin,
        needs.certainty = 'confirmed' as is_confirmed
    from first_lessons
    inner join needs on first_lessons.collection = needs.collection and first_lessons.concept_id = needs.dependent_id
    qualify row_number() over (
        partition by first_lessons.collection, first_lessons.resource, needs.prerequisite
        order by needs.score desc, needs.dependent asc
    ) = 1
),

uses as (
    select
        collection,
        resource,
        concept as needed_concept,
        mentions
    from placed
    where mentions >= {{ fewest_mentions }}
),

relied_on as (
    select
        collection,
        resource,
        needed_concept,
        uses.mentions,
        lesson_needs.* exclude (collection, resource, needed_concept)
    from uses
    full join lesson_needs using (collection, resource, needed_concept)
),

early_uses as (
    select
        relied_on.*,
        resources.series,
        resources.position,
        resources.stage,
        later.resource as prerequisite,
        later.concept_id as needed_concept_id,
        later.teaches,
        later.chapter <> resources.chapter as is_other_chapter,
        -- An overview looks ahead to many chapters, and rests on none of them.
        sum(relied_on.mentions) over (partition by resources.collection, resources.resource, later.chapter)
        / sum(relied_on.mentions) over (partition by resources.collection, resources.resource) as focus
    from relied_on
    inner join resources using (collection, resource)
    inner join first_lessons as later
        on
            resources.collection = later.collection
            and resources.series = later.series
            and relied_on.needed_concept = later.concept
    anti join {{ ref('items') }} as items
        on later.collection = items.collection and later.concept_id = items.id and items.is_assumed
    where resources.position < later.position and (relied_on.is_confirmed or relied_on.mentions is not null)
),

-- What a learner has been told of the concept by then, in this series or in an earlier grade.
so_far as (
    select
        early_uses.collection,
        early_uses.resource,
        early_uses.needed_concept,
        max(placed.teaches) as told,
        count(*) as resources_so_far,
        bool_or({{ defines('resources.text', 'placed.concept') }}) as is_defined
    from early_uses
    inner join placed on early_uses.collection = placed.collection and early_uses.needed_concept = placed.concept
    inner join resources on placed.collection = resources.collection and placed.resource = resources.resource
    where
        (placed.series = early_uses.series and placed.position <= early_uses.position)
        or placed.stage < early_uses.stage
    group by early_uses.collection, early_uses.resource, early_uses.needed_concept
),

weighed as (
    select
        early_uses.*,
        -- A single word may be meant in its everyday sense, unless an edge bears the need out.
        ln(early_uses.mentions) * early_uses.teaches * (1 - 2 * so_far.told) * sqrt(early_uses.focus)
        * (if(contains(early_uses.needed_concept, ' '), 1, 0.3) + coalesce(early_uses.score, 0)) as weight
    from early_uses
    left join so_far using (collection, resource, needed_concept)
    inner join {{ ref('concepts') }} as concepts
        on early_uses.collection = concepts.collection and early_uses.needed_concept_id = concepts.id
    where
        (early_uses.is_confirmed and coalesce(so_far.told, 0) < 0.5)
        or (
            early_uses.is_other_chapter
            and early_uses.concept is not null
            and so_far.resources_so_far <= {{ most_earlier_uses }}
            and so_far.is_defined is not true
            and (concepts.origin <> 'proposed' or concepts.confidence >= {{ least_confidence }}) is not false
            and weight >= {{ least_weight }}
        )
),

sections as (
    select id from resources
    where kind = 'section'
),

findings as (
    select
        collection,
        resource,
        prerequisite,
        concept,
        needed_concept,
        score,
        origin,
        concept_id,
        needed_concept_id,
        is_confirmed,
        weight,
        concat_ws(
            ' ',
            'It teaches “' || concept || '”, which needs “' || needed_concept || '”.',
            'It names “' || needed_concept || '” ' || mentions || ' times.',
            'That is first taught in “' || prerequisite || '”.'
        ) as reason
    from weighed
    union all by name
    select
        collection,
        dependent as resource,
        prerequisite,
        score,
        origin,
        certainty = 'confirmed' as is_confirmed,
        'It needs “' || prerequisite || '”, by an edge that is ' || certainty || '.' as reason
    from {{ ref('edges') }}
    -- A drafted edge between sections says nothing that their concepts have not.
    where
        level = 'resource'
        and (certainty = 'confirmed' or (certainty = 'likely' and dependent_id not in (from sections)))
)

select
    findings.collection,
    early.series,
    findings.resource,
    early.position,
    findings.prerequisite,
    late.position as prerequisite_position,
    findings.concept,
    findings.needed_concept,
    findings.score,
    findings.origin,
    early.id as resource_id,
    late.id as prerequisite_id,
    findings.concept_id,
    findings.needed_concept_id,
    row_number() over (
        partition by findings.collection
        order by
            findings.is_confirmed is true desc, findings.weight desc nulls last, findings.score desc,
            findings.resource asc, findings.prerequisite asc, findings.needed_concept asc
    ) as rank,
    findings.reason
from findings
inner join resources as early on findings.collection = early.collection and findings.resource = early.resource
inner join resources as late on findings.collection = late.collection and findings.prerequisite = late.resource
where early.series = late.series and early.position < late.position
order by findings.collection, rank
