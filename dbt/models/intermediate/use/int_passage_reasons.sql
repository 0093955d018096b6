{{ config(materialized='view') }}

with uses as (
    select * from {{ ref('int_uses') }}
),

quotes as (
    select * from {{ ref('int_quotes') }}
),

resources as (
    select * from {{ ref('resources') }}
),

-- A quotation is cited by its own page, and a use with none by the pages of the whole lesson.
cited as (
    select
        uses.*,
        resources.title,
        resources.file,
        resources.book_title,
        resources.file_title,
        quotes.start,
        quotes.quote,
        coalesce(quotes.page, resources.page) as page,
        coalesce(quotes.page, resources.last_page) as last_page,
        if(quotes.page is null, resources.printed_page, quotes.printed_page) as printed_page,
        if(quotes.page is null, resources.printed_last_page, null) as printed_last_page
    from uses
    inner join resources using (collection, resource)
    left join quotes using (collection, resource, concept, anchor)
)

select
    collection,
    level,
    prerequisite,
    dependent,
    'passage' as kind,
    concat(
        '“', coalesce(nullif(title, ''), resource), '”',
        ' (' || {{ place() }} || ')',
        if(
            level = 'concept',
            concat(' teaches “', dependent, '” and uses “', concept, '”'),
            concat(' uses “', concept, '”, which the prerequisite teaches')
        ),
        coalesce(': “' || quote || '”', '.')
    ) as reason,
    resource as cited_resource,
    {{ place() }} as cited_place,
    page as cited_page,
    start as cited_start
from cited
