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
    minutes,
    id,
    printed_page,
    printed_last_page,
    stage,
    reading_order,
    book_title,
    file_title,
    url
from {{ source('lake', 'resources') }}
