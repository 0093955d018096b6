{{ config(materialized='view') }}

with pairs as (
    select * from {{ ref('int_explained_pairs') }}
),

curriculum as (
    select * from {{ source('lake', 'curriculum_reasons') }}
),

answers as (
    select * from {{ ref('model_labels') }}
    where label = 1
),

reasons as (
    select
        collection,
        level,
        prerequisite,
        dependent,
        'curriculum' as kind,
        concat('The model-written reference curriculum agrees', ': ' || nullif(rtrim(detail, '.'), ''), '.') as reason
    from curriculum
    union all
    select
        collection,
        level,
        prerequisite,
        dependent,
        'language_model' as kind,
        concat(
            'The language model', ' ' || nullif(model, 'chat'), ' picked it as a direct prerequisite (model-labelled)',
            coalesce(', citing “' || nullif(quotation, '') || '”', '.')
        ) as reason
    from answers
)

select reasons.* from reasons
semi join pairs using (collection, level, prerequisite, dependent)
