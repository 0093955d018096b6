{% set levels = {
    'prerequisite': "if(named.level = 'containment', 'resource', named.level)",
    'dependent': "if(named.level = 'containment', 'concept', named.level)"
} %}

with sheet_labels as (
    select * from {{ ref('stg_sheet_labels') }}
),

given as (
    select * from {{ ref('int_given_labels') }}
),

closure as (
    select * from {{ ref('int_closure') }}
),

reported as (
    select * from {{ source('lake', 'sheet_problems') }}
    union all by name
    select * from {{ source('lake', 'graph_problems') }}
),

judged as (
    select
        sheet.*,
        case
            when sheet.prerequisite = sheet.dependent and sheet.level <> 'containment' then 'self_loop'
            when given.is_reviewed and given.label <> sheet.label then 'overruled'
            when given.label is null and sheet.label = 1 and reverse.is_reviewed and reverse.label = 1 then 'overruled'
            when given.label is null then 'contradiction'
            when sheet.level = 'containment' then null
            when sheet.label = 1 and reverse.label = 1 then 'both_ways'
            when sheet.label = 1 and way_back.hops is not null then 'cycle'
            when sheet.label = 0 and closure.hops is not null then 'denied_chain'
        end as kind
    from sheet_labels as sheet
    left join given using (collection, level, prerequisite, dependent)
    left join closure using (collection, level, prerequisite, dependent)
    left join given as reverse
        on
            sheet.collection = reverse.collection and sheet.level = reverse.level
            and sheet.prerequisite = reverse.dependent and sheet.dependent = reverse.prerequisite
    left join closure as way_back
        on
            sheet.collection = way_back.collection and sheet.level = way_back.level
            and sheet.prerequisite = way_back.dependent and sheet.dependent = way_back.prerequisite
),

problems as (
    select
        collection,
        level,
        prerequisite,
        dependent,
        kind,
        case kind
            when 'self_loop' then 'An item is paired with itself. The row is ignored.'
            when 'overruled' then 'A review says otherwise, and outranks the row.'
            when 'contradiction' then 'The pair is labelled both 1 and 0. Neither is used.'
            when 'both_ways' then 'The reverse is labelled 1 too. The pair implies nothing and is no edge.'
            when 'cycle' then 'A chain of labels leads back from the dependent to the prerequisite.'
            when 'denied_chain' then 'A chain of 1s implies the pair. The 0 outranks it.'
        end as detail,
        file,
        row_number
    from judged
    where kind is not null
    union all
    select
        collection,
        level,
        prerequisite,
        dependent,
        kind,
        detail,
        file,
        row_number
    from reported
)

select
    collection,
    level,
    prerequisite,
    dependent,
    kind,
    detail,
    file,
    row_number,
    prerequisite_id,
    dependent_id
from {{ with_ids('problems', levels) }}
