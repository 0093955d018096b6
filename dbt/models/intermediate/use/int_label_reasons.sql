{{ config(materialized='view') }}

with pairs as (
    select * from {{ ref('int_explained_pairs') }}
),

reviews as (
    select * from {{ ref('reviews') }}
),

sheet_labels as (
    select * from {{ ref('stg_sheet_labels') }}
),

edges as (
    select * from {{ ref('edges') }}
),

approved as (
    select
        collection,
        level,
        prerequisite,
        dependent,
        'review' as kind,
        'A teacher approved the list that has it.' as reason
    from {{ ref('needs') }}
    where decided_by = 'approval'
),

reviewed as (
    select
        collection,
        level,
        prerequisite,
        dependent,
        'review' as kind,
        {{ review_reason('reviews') }} as reason
    from reviews
    semi join pairs using (collection, level, prerequisite, dependent)
),

labelled as (
    select
        collection,
        level,
        prerequisite,
        dependent,
        'label' as kind,
        concat(
            'Labelled ', if(sheet_labels.label = 1, 'yes', 'no'), ' in ', sheet_labels.file,
            ', row ', min(sheet_labels.row_number), '.'
        ) as reason
    from sheet_labels
    semi join pairs using (collection, level, prerequisite, dependent)
    group by collection, level, prerequisite, dependent, sheet_labels.label, sheet_labels.file
),

foundations as (
    select
        collection,
        level,
        prerequisite,
        concat(
            'Labels already put “', prerequisite, '” directly before “', min(dependent), '”',
            case count(*) when 1 then '' when 2 then ' and 1 other' else concat(' and ', count(*) - 1, ' others') end,
            '.'
        ) as reason
    from edges
    where origin = 'given'
    group by collection, level, prerequisite
),

like_other_labels as (
    select
        pairs.collection,
        pairs.level,
        pairs.prerequisite,
        pairs.dependent,
        'similar' as kind,
        foundations.reason
    from pairs
    inner join foundations using (collection, level, prerequisite)
    anti join labelled using (collection, level, prerequisite, dependent)
    anti join reviewed using (collection, level, prerequisite, dependent)
    anti join approved using (collection, level, prerequisite, dependent)
)

select * from approved
union all
select * from reviewed
union all
select * from labelled
union all
select * from like_other_labels
