with labelled as (
    select
        collection,
        prerequisite as resource,
        dependent as concept,
        label,
        origin,
        is_balanced,
        split,
        fold
    from {{ ref('int_label_sets') }}
    where level = 'containment'
)

select
    collection,
    resource,
    concept,
    label,
    origin,
    is_balanced,
    split,
    fold,
    resource_id,
    concept_id
from {{ with_item_ids('labelled', ['resource', 'concept']) }}
