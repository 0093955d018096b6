with sheet_labels as (
    select * from {{ ref('stg_sheet_labels') }}
),

verdicts as (
    select * from {{ ref('int_verdicts') }}
),

uncontradicted as (
    select
        collection,
        level,
        prerequisite,
        dependent,
        min(label) as label
    from sheet_labels
    group by collection, level, prerequisite, dependent
    having min(label) = max(label)
),

not_overruled as (
    select sheet.* from uncontradicted as sheet
    anti join verdicts using (collection, level, prerequisite, dependent)
    anti join verdicts as reverse
        on
            sheet.collection = reverse.collection and sheet.level = reverse.level
            and sheet.prerequisite = reverse.dependent and sheet.dependent = reverse.prerequisite
            and sheet.label = 1 and reverse.label = 1
),

merged as (
    select
        *,
        false as is_reviewed
    from not_overruled
    union all by name
    select
        *,
        true as is_reviewed
    from verdicts
)

select * from merged
where prerequisite <> dependent or level = 'containment'
