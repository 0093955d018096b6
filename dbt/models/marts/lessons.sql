{% set words_per_minute = 150 %}

with resources as (
    select
        * exclude (text, minutes),
        coalesce(minutes, if(kind = 'section', len(string_split(text, ' ')) / {{ words_per_minute }}, null)) as minutes
    from {{ ref('resources') }}
),

teachers as (
    select * from {{ ref('int_teachers') }}
),

quotes as (
    select * from {{ ref('int_quotes') }}
),

choices as (
    select
        teachers.collection,
        'concept' as level,
        teachers.concept as item,
        teachers.rank,
        teachers.resource,
        quotes.start
    from teachers
    left join quotes using (collection, resource, concept)
    union all
    select
        collection,
        'resource' as level,
        resource as item,
        1 as rank,
        resource,
        null as start
    from resources
)

select
    choices.collection,
    choices.level,
    choices.item,
    choices.rank,
    choices.resource,
    coalesce(nullif(resources.title, ''), resources.resource) as resource_title,
    resources.kind,
    resources.file,
    choices.start,
    resources.page,
    resources.last_page,
    resources.minutes,
    {{ place('resources', 'choices.start') }} as place
from choices
inner join resources using (collection, resource)
