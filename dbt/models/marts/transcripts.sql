-- A view in dbt's database only, which spares it a copy of the texts.
{{ config(materialized='view') }}

select
    collection,
    resource,
    file,
    start,
    "end",
    text,
    origin
from {{ source('lake', 'transcripts') }}
