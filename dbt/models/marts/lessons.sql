{% set words_per_minute = 150 %}

with resources as (
    select
        * exclude (text, minutes),
        coalesce(minutes, if(kind = 'section', len(string_split(text, ' ')) / {{ words_per_minute }}, null)) as minutes
    from {{ ref('resources') }}
),

links as (
    select * from {{ ref('stg_links') }}
),

coverings as (
    select * from {{ ref('coverings') }}
),

choices as (
    select
        collection,
        'concept' as level,
        concept as item,
        concept_id as item_id,
        rank,
        resource,
        start,
        "end",
        page,
        printed_page
    from coverings
    where rank is not null
    union all by name
    select
        collection,
        'resource' as level,
        resource as item,
        id as item_id,
        1 as rank,
        resource
    from resources
),

located as (
    select
        choices.* exclude (page, printed_page),
        resources.* exclude (collection, resource, page, printed_page, minutes, url),
        coalesce((choices."end" - choices.start) / 60, resources.minutes) as minutes,
        coalesce(links.url_before_second || cast(floor(choices.start) as bigint), resources.url) as url,
        coalesce(choices.page, resources.page) as page,
        if(choices.page is null, resources.printed_page, choices.printed_page) as printed_page
    from choices
    inner join resources using (collection, resource)
    left join links using (collection, resource)
)

select
    collection,
    level,
    item,
    cast(rank as bigint) as rank,
    resource,
    coalesce(nullif(title, ''), resource) as resource_title,
    kind,
    file,
    start,
    page,
    last_page,
    minutes,
    {{ place("if(kind = 'section', nullif(title, ''), null)", '"end"') }} as place,
    printed_page,
    printed_last_page,
    stage,
    reading_order,
    item_id,
    id as resource_id,
    book_title,
    "end",
    url
from located
