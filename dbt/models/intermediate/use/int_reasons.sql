{% set strongest_first = [
    'review', 'label', 'description', 'passage', 'name', 'language_model', 'curriculum', 'clicks', 'order', 'similar'
] %}

with reasons as (
    select * from {{ ref('int_label_reasons') }}
    union all by name
    select * from {{ ref('int_text_reasons') }}
    union all by name
    select * from {{ ref('int_passage_reasons') }}
    union all by name
    select * from {{ ref('int_video_reasons') }}
    union all by name
    select * from {{ ref('int_model_reasons') }}
    union all by name
    select * from {{ ref('int_order_reasons') }}
    union all by name
    select * from {{ ref('int_click_reasons') }}
)

select
    collection,
    level,
    prerequisite,
    dependent,
    row_number() over (
        partition by collection, level, prerequisite, dependent
        order by list_position({{ strongest_first }}, kind), reason
    ) as rank,
    kind,
    reason,
    cited_resource,
    cited_place,
    cited_page,
    cited_start
from reasons
