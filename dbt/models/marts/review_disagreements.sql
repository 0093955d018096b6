with reviews as (
    select * from {{ ref('stg_reviews') }}
),

verdicts as (
    select * from {{ ref('int_verdicts') }}
),

sheet_labels as (
    select * from {{ ref('stg_sheet_labels') }}
),

-- A reviewer who changed their mind does not disagree with anyone, unless a missing date leaves the order in doubt.
voices as (
    select
        collection,
        level,
        prerequisite,
        dependent,
        label,
        true as is_review,
        concat(coalesce(reviewer, 'a reviewer'), ' on ' || reviewed_on) as voice
    from reviews
    window own_votes as (partition by collection, level, prerequisite, dependent, reviewer)
    qualify
        sequence = max(sequence) over own_votes
        or reviewed_on is null
        or arg_max_null(reviewed_on, sequence) over own_votes is null
    union
    select
        collection,
        level,
        prerequisite,
        dependent,
        sheet_labels.label,
        false as is_review,
        sheet_labels.file as voice
    from sheet_labels
    semi join reviews using (collection, level, prerequisite, dependent)
),

disputed as (
    select
        collection,
        level,
        prerequisite,
        dependent,
        if(count(distinct label) filter (where is_review) > 1, 'reviewers', 'label sheet') as kind,
        list(voice order by voice) filter (where label = 1) as said_yes,
        list(voice order by voice) filter (where label = 0) as said_no
    from voices
    group by collection, level, prerequisite, dependent
    having min(label) <> max(label)
)

select
    disputed.collection,
    disputed.level,
    disputed.prerequisite,
    disputed.dependent,
    disputed.kind,
    disputed.said_yes,
    disputed.said_no,
    verdicts.label as verdict,
    disputed.prerequisite_id,
    disputed.dependent_id
from {{ with_pair_ids('disputed') }} as disputed
left join verdicts using (collection, level, prerequisite, dependent)
