{% set least_confidence = 0.6 %}
{# A proposal comes from the books, so it takes more to believe that they do not teach it. #}
{% set most_taught = "if(concepts.origin = 'proposed', 0.4, 0.5)" %}

with edges as (
    select * from {{ ref('edges') }}
),

coverings as (
    select * from {{ ref('coverings') }}
),

concepts as (
    select * from {{ ref('concepts') }}
),

resources as (
    select * from {{ ref('resources') }}
),

dependents as (
    select
        collection,
        prerequisite as concept,
        list(dependent order by dependent) as needed_by,
        sum(score) as need
    from edges
    where level = 'concept'
    group by collection, prerequisite
),

covered as (
    select
        collection,
        concept,
        list(resource order by resource) filter (mentions > 0) as mentioned_by,
        max(if(is_pinned, 1, teaches)) as teaches
    from coverings
    group by collection, concept
),

-- A concept's best mention stands in as its lesson even where it teaches little.
suspects as (
    select
        concepts.*,
        coalesce(dependents.needed_by, []) as needed_by,
        coalesce(covered.mentioned_by, []) as mentioned_by,
        coalesce(dependents.need, 0) as need,
        coalesce(covered.teaches, 0) as teaches
    from concepts
    inner join {{ ref('items') }} as items using (collection, id)
    left join dependents using (collection, concept)
    left join covered using (collection, concept)
    where
        coalesce(covered.teaches, 0) < {{ most_taught }}
        and (dependents.needed_by is not null or covered.mentioned_by is not null)
        and (concepts.origin <> 'proposed' or concepts.confidence >= {{ least_confidence }}) is not false
        and items.is_assumed is not true
),

names as (
    select
        collection,
        concept,
        if(origin = 'proposed', description, null) as quotation,
        unnest(list_append(aliases, concept)) as name
    from suspects
),

-- The lesson model misses some lessons, so a heading or a definition clears a suspect too.
explained as (
    select
        names.collection,
        names.concept
    from names
    inner join coverings using (collection, concept)
    inner join resources using (collection, resource)
    where
        {{ defines('resources.text', 'names.name') }}
        or {{ defines('names.quotation', 'names.name') }}
        or contains(lower(concat_ws(' | ', resources.title, resources.chapter)), lower(names.name))
),

untaught as (
    select suspects.* from suspects
    anti join explained using (collection, concept)
)

select
    collection,
    concept,
    needed_by,
    mentioned_by,
    id as concept_id,
    row_number() over (
        partition by collection
        order by (1 + need) * ln(2 + len(mentioned_by)) * (1 - teaches) * coalesce(confidence, 1) desc, concept asc
    ) as rank,
    format(
        'Concepts that need it: {}. Resources that name it: {}. No lesson, heading or definition explains it.',
        len(needed_by), len(mentioned_by)
    ) as reason
from untaught
order by collection, rank
