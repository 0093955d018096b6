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
    text,
    kind,
    printed_page,
    printed_last_page,
    resource_id
from {{ with_item_ids(source('lake', 'sections'), ['resource']) }}
