with answers as (
    select * from {{ source('lake', 'model_labels') }}
),

-- A language model knows a concept by its name before teachers renamed or merged it, which is then an alias.
concepts as (
    select
        collection,
        spelling,
        item,
        item_id
    from {{ ref('spellings') }}
    where level = 'concept'
    qualify row_number() over (partition by collection, spelling order by is_name desc, item asc) = 1
)

select
    answers.collection,
    answers.level,
    prerequisites.item as prerequisite,
    dependents.item as dependent,
    answers.label,
    answers.model,
    answers.quotation,
    prerequisites.item_id as prerequisite_id,
    dependents.item_id as dependent_id
from answers
inner join concepts as prerequisites
    on answers.collection = prerequisites.collection and answers.prerequisite = prerequisites.spelling
inner join concepts as dependents
    on answers.collection = dependents.collection and answers.dependent = dependents.spelling
where prerequisites.item_id <> dependents.item_id
qualify row_number() over (
    partition by prerequisites.item_id, dependents.item_id, answers.collection
    order by answers.quotation asc nulls last, answers.model asc
) = 1
