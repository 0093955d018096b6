-- A view in dbt's database only, which spares it a copy of the texts.
{{ config(materialized='view') }}

select
    collection,
    resource,
    file,
    position,
    level,
    number,
    title,
    chapter,
    section,
    subsection,
    page,
    last_page,
    text
from {{ source('lake', 'sections') }}
