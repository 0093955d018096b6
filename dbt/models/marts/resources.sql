-- A view in dbt's database only, which spares it a copy of the texts.
{{ config(materialized='view') }}

with resources as (
    select * from {{ source('lake', 'resources') }}
),

placements as (
    select * from {{ source('lake', 'placements') }}
)

select
    resources.collection,
    resources.resource,
    resources.title,
    resources.text,
    resources.kind,
    resources.file,
    resources.series,
    resources.position,
    resources.subject,
    resources.grade,
    coalesce(placements.chapter, resources.chapter) as chapter,
    coalesce(placements.topic, resources.topic) as topic,
    resources.subtopic,
    resources.page,
    resources.last_page,
    resources.minutes,
    resources.id,
    resources.printed_page,
    resources.printed_last_page,
    resources.stage,
    resources.reading_order,
    resources.book_title,
    resources.file_title,
    resources.url
from resources
left join placements using (collection, resource)
