"""GKROM on a collection: the concept head scores concepts, and the document-dependency head scores resources."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_array, eye_array
from scipy.special import expit

from prereq.core.pairs import Floats, Labels, Level, Pairs
from prereq.core.settings.root import Settings
from prereq.learn.models.calibration import only_positive, platt, shift_to_all_pairs
from prereq.learn.models.evidence import Evidence, Fitted, Outcome
from prereq.learn.models.folds import pair_folds
from prereq.learn.models.gkrom import examples
from prereq.learn.models.gkrom.graph import Graph, build
from prereq.learn.models.item_vectors import item_vectors, names_of

if TYPE_CHECKING:
    from prereq.learn.models.gkrom.learner import Task, Trained

FEWEST_POSITIVES = 10
_CALIBRATION_FOLDS = 10
_CONTINUATION = 0.5  # of `steps`


def fit(evidence: Evidence, settings: Settings) -> Outcome:
    """Train on nine tenths of the labels, calibrate on the rest, and then train briefly on them all."""
    reasons = {level: _obstacle(evidence.labels[level], level, settings) for level in evidence.wanted}
    levels = [level for level in reasons if not reasons[level]]
    if not levels:
        return dict(reasons)
    graph, rng = graph_of(evidence, settings), np.random.default_rng(settings.seed)
    spare = {level: _spare(evidence.labels[level], rng) for level in levels}
    rest = {level: evidence.labels[level].where(~spare[level]) for level in levels}
    trained = train(graph, rest, evidence.containment, settings, settings.gkrom.steps)
    lines = {}
    for level in levels:
        held = evidence.labels[level].where(spare[level])
        lines[level] = platt(log_odds(trained, graph, level, held.pairs), held.label)
    model = _Model(graph, trained, lines, settings).continued(evidence)
    return {level: reasons[level] or model.at(level, evidence) for level in reasons}


def graph_of(evidence: Evidence, settings: Settings) -> Graph:
    """No prerequisite label shapes the graph, so one graph serves every fold."""
    concepts, resources = evidence.items["concept"], evidence.items["resource"]
    names, held = names_of(concepts), evidence.containment.pairs[evidence.containment.label == 1]
    counts = names.count(resources.titles) + names.count(resources.tokens)
    counts += csr_array((np.ones(len(held), np.float32), tuple(held.T)), counts.shape)
    described = csr_array(names.count(concepts.tokens) + eye_array(len(concepts)))
    vectors = item_vectors(concepts, settings.embedding), item_vectors(resources, settings.embedding)
    return build(*vectors, counts, described, settings.gkrom)


def train(
    graph: Graph,
    labels: Mapping[Level, Labels],
    containment: Labels,
    settings: Settings,
    steps: int,
    start: "Trained | None" = None,
) -> "Trained":
    """A network that has seen only these labels. Each level that is named needs a positive one."""
    from prereq.learn.models.gkrom import learner  # torch takes seconds to import, which a fallback should not pay

    rng, depth = np.random.default_rng(settings.seed), settings.labels.depth
    sizes = {"concept": graph.concepts, "resource": len(graph.vectors) - graph.concepts}
    pools: dict[Task, examples.Examples] = {
        level: examples.of_order(labels[level], sizes[level], _first_node(graph, level), depth, rng) for level in labels
    }
    if settings.gkrom.containment_weight and len(set(containment.label)) == 2:
        pools["containment"] = examples.of_containment(containment, graph.concepts)
    return learner.train(graph, pools, settings.gkrom, settings.seed, steps, start)


def log_odds(trained: "Trained", graph: Graph, level: Level, pairs: Pairs) -> Floats:
    """Uncalibrated, for pairs of items."""
    return trained.log_odds(level, pairs + _first_node(graph, level))


@dataclass
class _Model:
    graph: Graph
    trained: "Trained"
    lines: Mapping[Level, tuple[float, float]]
    settings: Settings
    _next: "tuple[Evidence, _Model] | None" = field(default=None, init=False)

    def continued(self, evidence: Evidence) -> "_Model":
        """Both levels ask for this, and share one answer."""
        if self._next is None or self._next[0] is not evidence:
            labels = {level: evidence.labels[level] for level in self.lines}
            steps = max(1, round(_CONTINUATION * self.settings.gkrom.steps))
            trained = train(self.graph, labels, evidence.containment, self.settings, steps, self.trained)
            self._next = evidence, _Model(self.graph, trained, self.lines, self.settings)
        return self._next[1]

    def at(self, level: Level, evidence: Evidence) -> Fitted:
        (slope, intercept), labels = self.lines[level], evidence.labels[level]

        def score(pairs: Pairs, shift: float = 0) -> Floats:
            return expit(slope * log_odds(self.trained, self.graph, level, pairs) + intercept + shift)

        shift = shift_to_all_pairs(score, labels, len(evidence.items[level])) if only_positive(labels) else 0
        return Fitted(lambda pairs: score(pairs, shift), updated=lambda more: self.continued(more).at(level, more))


def _obstacle(labels: Labels, level: Level, settings: Settings) -> str:
    if level == "resource" and not settings.gkrom.dependency_weight:
        return "gkrom.dependency_weight is 0, which switches off the head that scores resources."
    if (count := int(labels.label.sum())) < FEWEST_POSITIVES:
        return f"GKROM needs {FEWEST_POSITIVES} positive {level} labels, and there are {count}."
    return ""


def _spare(labels: Labels, rng: np.random.Generator) -> np.ndarray:
    return pair_folds(labels.pairs, _CALIBRATION_FOLDS, rng) == 0


def _first_node(graph: Graph, level: Level) -> int:
    return graph.concepts if level == "resource" else 0
