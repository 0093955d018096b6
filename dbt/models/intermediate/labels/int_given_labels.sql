with settled as (
    select * from {{ source('lake', 'settled_labels') }}
),

sheet_labels as (
    select * from {{ ref('stg_sheet_labels') }}
),

containment as (
    select
        collection,
        level,
        prerequisite,
        dependent,
        min(label) as label,
        false as is_reviewed
    from sheet_labels
    where level = 'containment'
    group by collection, level, prerequisite, dependent
    having min(label) = max(label)
)

select * from settled
union all by name
select * from containment
