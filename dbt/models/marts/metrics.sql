select
    collection,
    level,
    model,
    holdout,
    pairs,
    folds,
    accuracy,
    f1,
    auc,
    ap,
    brier,
    auc_spread,
    ap_spread
from {{ source('lake', 'metrics') }}
