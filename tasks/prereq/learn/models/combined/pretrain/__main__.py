"""`python -m prereq.learn.models.combined.pretrain` fits the networks again, as is due when their features change."""

from prereq.learn.models.combined.network import WEIGHTS
from prereq.learn.models.combined.pretrain.fit import COLLECTIONS, examples, fit, save

save(fit(examples(COLLECTIONS)), WEIGHTS)
