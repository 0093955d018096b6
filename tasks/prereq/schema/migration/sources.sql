-- The lake tables that formats 1 and 2 lacked, for the collection in the variable `collection`.

create temp macro own(relation) as table from query_table(relation) where collection = getvariable('collection');

-- What was published is the draft until the models are trained again.
create temp view lake_draft as
select level, prerequisite_id as prerequisite, dependent_id as dependent, score, score as direct, true as is_chosen
from own('edges') where origin = 'predicted'
union all
select level, prerequisite_id, dependent_id, score, score, false
from own('close_calls') anti join edges using (collection, prerequisite_id, dependent_id);

create temp view bound_corrections as
select typed.*, bound.first_id, bound.second_id
from own('corrections') as typed
left join (
    select file, kind, "first", "second", min(first_id) as first_id, min(second_id) as second_id
    from bindings group by all
) as bound
    on typed.file = bound.file
    and bound.kind = case
        when typed.action in ('pin', 'unpin') then 'lesson'
        when typed.action in ('confirm', 'deny') then 'edge'
        else typed.action
    end
    and coalesce(typed.item, bound.first_id) = bound."first"
    and coalesce(typed."to", nullif(bound."second", ''), '') = bound."second";

create temp view lake_statements as
with reviewed as (
    select * exclude (item, "to"), item as "first", "to" as "second", true as is_correction from bound_corrections
    union all by name
    select
        if(label = 1, 'confirm', 'deny') as action, prerequisite as "first", dependent as "second", level, reviewer,
        reviewed_on, file, row_number, sequence, prerequisite_id as first_id, dependent_id as second_id
    from own('reviews') anti join own('corrections') using (sequence)
),

every_row as (
    select *, true as is_review from reviewed
    union all by name
    select
        if(label = 1, 'confirm', 'deny') as action, prerequisite as "first", dependent as "second", level,
        level || '_labels' as file, prerequisite_id as first_id, dependent_id as second_id, false as is_review
    from own('labels') where origin = 'given' and not is_reviewed
)

select
    coalesce(columns(['first', 'second', 'level', 'first_id', 'second_id']), ''),
    action, '' as description, reviewer, reviewed_on as date, file, coalesce(row_number, 0) as row_number,
    is_review, coalesce(is_correction, false) as is_correction, coalesce(sequence, 0) as arrival
from every_row
order by is_review, arrival, first_id, second_id;

-- An item that was not published had gone with a dropped resource, unless a correction took it away.
create temp view lake_source_items as
select
    identities.* exclude (is_present, description, origin),
    coalesce(concepts.description, identities.description) as description,
    if(identities.level = 'concept', identities.origin, null) as origin,
    is_present and identities.origin <> 'added' and (
        id in (select id from own('items'))
        or id in (select first_id from bound_corrections where action in ('drop', 'merge', 'rename'))
    ) is true as is_present,
    false as is_spare,
    true as is_remembered,
    []::varchar[] as mentioned_in
from identities left join own('concepts') as concepts using (id);

create temp view lake_settled_labels as from own('labels') where origin = 'given';
create temp view lake_needs as from own('needs');
create temp view lake_item_states as from own('items');
create temp view lake_disagreements as from own('review_disagreements');
