create view calibration as
with binned as (
    select
        *,
        least(floor(score * 10), 9) / 10 as band
    from held_out
)

select
    collection,
    level,
    model,
    holdout,
    band,
    count(*) as pairs,
    avg(score) as mean_score,
    avg(label) as share_true
from binned
group by collection, level, model, holdout, band;

comment on view calibration is
'Held-out pairs in ten bands of score. In a calibrated model share_true is close to mean_score.';
comment on column calibration.collection is 'The collection.';
comment on column calibration.level is 'concept or resource.';
comment on column calibration.model is 'The model.';
comment on column calibration.holdout is 'What was held out: pairs, unimplied or items.';
comment on column calibration.band is 'The lowest score of the band: 0, 0.1, ... 0.9.';
comment on column calibration.pairs is 'How many held-out pairs scored in the band.';
comment on column calibration.mean_score is 'Their mean score.';
comment on column calibration.share_true is 'The share of them that are labelled 1.';
