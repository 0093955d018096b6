import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch
from sklearn.metrics import roc_auc_score

from prereq.learn.models import gkrom
from prereq.learn.models.gkrom.network import OrderHead
from prereq.learn.training.inputs import load
from training.school import precedes, school, settings_in

pytestmark = pytest.mark.usefixtures("private_cache")

EVERY_PAIR = np.argwhere(~np.eye(48, dtype=bool))


def evidence_of(tmp_path, **options):
    return load(school(**options).write(tmp_path))[0]


@pytest.mark.parametrize("lessons", [False, True])
def test_it_learns_the_order_of_unlabelled_pairs(tmp_path, lessons):
    evidence = evidence_of(tmp_path, lessons=lessons)
    outcome = gkrom.fit(evidence, settings_in(tmp_path))
    assert isinstance(outcome["resource"], str) != lessons
    for level in ["concept", "resource"][: 1 + lessons]:
        names, told = evidence.items[level].names, evidence.labels[level].pairs.tolist()
        pairs = np.array([pair for pair in EVERY_PAIR.tolist() if pair not in told])
        assert roc_auc_score([precedes(names[a], names[b]) for a, b in pairs], outcome[level].score(pairs)) > 0.8
        assert outcome[level].score(pairs[:0]).shape == (0,)


def test_an_ablated_task_has_no_effect(tmp_path):
    evidence = evidence_of(tmp_path, lessons=True)
    turned = replace(evidence.labels["resource"], pairs=evidence.labels["resource"].pairs[:, ::-1])
    changes = {
        "dependency_weight": replace(evidence, labels={**evidence.labels, "resource": turned}),
        "containment_weight": replace(
            evidence, containment=evidence.containment.where(np.arange(96) % 2 | evidence.containment.label > 0)
        ),
    }
    for switch, changed in changes.items():
        for weight in (0, 0.5):
            settings = settings_in(tmp_path, gkrom={"steps": 4, switch: weight})
            before, after = (gkrom.fit(each, settings)["concept"].score(EVERY_PAIR) for each in (evidence, changed))
            assert np.array_equal(before, after) == (weight == 0)


def test_an_update_learns_the_new_labels_and_leaves_the_old_model_alone(tmp_path):
    evidence = evidence_of(tmp_path)
    labels = evidence.labels["concept"]
    late = (labels.pairs < 12).any(axis=1)
    early = replace(evidence, labels={**evidence.labels, "concept": labels.where(~late)})
    fitted = gkrom.fit(early, settings_in(tmp_path))["concept"]
    before = fitted.score(labels.pairs[late])
    after = fitted.updated(evidence).score(labels.pairs[late])
    assert np.abs(after - labels.label[late]).mean() < np.abs(before - labels.label[late]).mean()
    assert np.array_equal(fitted.score(labels.pairs[late]), before)


def test_the_order_head_is_the_papers_equation_9():
    head, nodes, pairs = OrderHead(8), torch.randn(5, 8), torch.tensor([[0, 1, 4], [2, 0, 3]])
    a, b = head.project(nodes).relu()[pairs]
    torch.testing.assert_close(head(nodes, pairs), head.decide(torch.cat([a, b, a - b, a * b], dim=1))[:, 0])


def test_the_core_needs_none_of_the_platforms_libraries():
    code = "import sys, prereq.learn.models.gkrom.graph, prereq.learn.models.gkrom.examples; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"pydantic", "pyarrow", "transformers", "platformdirs"} & set(loaded)
