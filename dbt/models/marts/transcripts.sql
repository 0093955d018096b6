-- A view in dbt's database only, which spares it a copy of the texts.
{{ config(materialized='view') }}

select
    collection,
    resource,
    file,
    start,
    "end",
    text,
    origin,
    resource_id
from {{ with_item_ids(source('lake', 'transcripts'), ['resource']) }}
