-- A view in dbt's database only, which spares it a copy of the texts.
{{ config(materialized='view') }}

select
    collection,
    resource,
    title,
    text,
    kind,
    file,
    series,
    position,
    subject,
    grade,
    chapter,
    topic,
    subtopic,
    page,
    last_page,
    minutes
from {{ source('lake', 'resources') }}
