-- Fills the columns that format 1 lacked, where its own tables imply them. The others stay null.

create temp macro certainty_of(origin, score) as
case when origin = 'given' then 'confirmed' when score >= 0.5 then 'likely' else 'doubtful' end;

update edges set certainty = certainty_of(origin, score);
update edge_evidence set certainty = certainty_of(origin, score);
update previous_edges set certainty = certainty_of(origin, score);

-- Every section with a text was a resource.
update sections set kind = 'teaching'
where resource_id is not null;

update models set behind = 0;

update coverings set is_pinned = false;
update coverings set rank = lessons.rank, page = lessons.page, start = lessons.start
from lessons
where lessons.item_id = coverings.concept_id and lessons.resource_id = coverings.resource_id;

-- An undated verdict counted as the oldest.
update reviews set sequence = ordered.sequence
from (
    select
        rowid as review,
        row_number() over (partition by collection order by reviewed_on nulls first, file, row_number) as sequence
    from reviews
) as ordered
where reviews.rowid = ordered.review;

-- A reason gave the reviewer's name, note and sheet. Reviews rank first, after the model's score if there is one.
create temp table review_reasons as
select
    prerequisite_id,
    dependent_id,
    concat('A reviewer said ', if(label = 1, 'yes', 'no'), ' on ' || reviewed_on, '.') as reason,
    row_number() over (partition by prerequisite_id, dependent_id order by reason) as rank
from reviews;

update edge_evidence set reason = (
    select review_reasons.reason from review_reasons
    where
        review_reasons.prerequisite_id = edge_evidence.prerequisite_id
        and review_reasons.dependent_id = edge_evidence.dependent_id
        and review_reasons.rank = edge_evidence.rank - if(edge_evidence.origin = 'predicted', 1, 0)
)
where kind = 'review';

update close_call_evidence set reason = (
    select review_reasons.reason from review_reasons
    where
        review_reasons.prerequisite_id = close_call_evidence.prerequisite_id
        and review_reasons.dependent_id = close_call_evidence.dependent_id
        and review_reasons.rank = close_call_evidence.rank
)
where kind = 'review';
