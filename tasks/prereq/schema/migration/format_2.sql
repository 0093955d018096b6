-- Fills what format 2 lacked, where its own tables imply it. Other new columns stay null.

update items set status = 'draft', is_assumed = false;

-- It kept only the reduced edges. A given pair is needed too, unless other given pairs lead there.
insert into needs by name
with given as (
    from labels anti join dropped_edges using (collection, level, prerequisite, dependent)
    where origin = 'given' and label = 1
),

indirect as (from given anti join edges using (collection, level, prerequisite, dependent)),

implied as (
    select collection, indirect.prerequisite_id, dependent_id
    from indirect inner join edges using (collection, dependent_id)
    semi join given on given.prerequisite_id = indirect.prerequisite_id and given.dependent_id = edges.prerequisite_id
    where edges.origin = 'given'
),

listed as (
    select *, true as is_edge from edges
    union all by name
    select
        collection, level, prerequisite, dependent, prerequisite_id, dependent_id,
        1.0 as score, 'given' as origin, 'confirmed' as certainty, false as is_edge
    from indirect anti join implied using (collection, prerequisite_id, dependent_id)
)

select
    listed.*,
    case when listed.origin = 'predicted' then 'model' when given.is_reviewed then 'verdict' else 'label' end
        as decided_by
from listed left join given using (collection, prerequisite_id, dependent_id);
