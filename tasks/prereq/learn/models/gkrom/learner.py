"""Trains the network on the weighted loss, on CUDA when there is a device."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from prereq.core.device import torch_device
from prereq.core.heap import reusing_memory
from prereq.core.pairs import Floats, Pairs
from prereq.learn.models.gkrom.examples import Examples
from prereq.learn.models.gkrom.graph import Graph
from prereq.learn.models.gkrom.network import Network

if TYPE_CHECKING:
    from prereq.core.settings.gkrom import GkromSettings

Task = Literal["concept", "resource", "containment"]

_PAIRS_PER_STEP, _PAIRS_PER_NODE = 2048, 2
_WEIGHT_DECAY = 0.3
_CONTINUED_RATE = 0.25
_BEFORE_RECORDING = 3
_SCORED_AT_ONCE = 8192


@dataclass(frozen=True)
class Trained:
    network: Network
    nodes: torch.Tensor

    @torch.inference_mode()
    def log_odds(self, task: Task, pairs: Pairs) -> Floats:
        """For pairs of nodes, where the two classes are equally common."""
        nodes = torch.tensor(np.ascontiguousarray(pairs.T), device=self.nodes.device)
        parts = nodes.split(max(_SCORED_AT_ONCE, 4 * len(self.nodes)), dim=1)
        return torch.cat([self.network.heads[task](self.nodes, part) for part in parts]).double().cpu().numpy()


def train(
    graph: Graph,
    examples: Mapping[Task, Examples],
    settings: "GkromSettings",
    seed: int,
    steps: int,
    start: Trained | None = None,
) -> Trained:
    """A new network, or a copy of `start` trained further."""
    device = torch.device(torch_device())
    weights = {"concept": 1.0, "containment": settings.containment_weight, "resource": settings.dependency_weight}
    rng, size = np.random.default_rng(seed), max(_PAIRS_PER_STEP, _PAIRS_PER_NODE * len(graph.vectors))
    rate = settings.learning_rate * (_CONTINUED_RATE if start else 1)
    rates = torch.tensor([rate * _schedule(step, steps) for step in range(steps)], device=device)
    batches = {task: _batches(pool, steps, size, rng, device) for task, pool in examples.items()}
    vectors = torch.tensor(graph.vectors, device=device)
    is_needed = np.isin(graph.edges[:, 0], np.concatenate([pool.pairs for pool in examples.values()]))
    edges, into_examples = (
        torch.tensor(each[:, ::-1].T.copy(), device=device) for each in (graph.edges, graph.edges[is_needed])
    )

    with torch.random.fork_rng(devices=[device] if device.type == "cuda" else []):
        torch.manual_seed(seed)
        network = deepcopy(start.network) if start else Network(vectors.shape[1], settings.widths, settings.dropout)
        network.to(device).train()
        _optimise(network, (vectors, edges, into_examples), batches, weights, rates)
    with torch.no_grad():
        return Trained(network.eval(), network(vectors, edges, edges))


def _optimise(
    network: Network,
    inputs: tuple[torch.Tensor, ...],
    batches: Mapping[Task, tuple[torch.Tensor, torch.Tensor]],
    weights: Mapping[str, float],
    rates: torch.Tensor,
) -> None:
    # The step's number and rate live in tensors, so that a recording of one step can stand for the next.
    now, rate = torch.zeros(1, dtype=torch.long, device=rates.device), rates[0].clone()
    optimiser = torch.optim.AdamW(
        network.parameters(), rate, weight_decay=_WEIGHT_DECAY, fused=True, capturable=rates.is_cuda
    )

    def step() -> None:
        optimiser.zero_grad()
        nodes = network(*inputs)
        losses = [
            weights[task] * binary_cross_entropy_with_logits(network.heads[task](nodes, pairs[now][0]), label[now][0])
            for task, (pairs, label) in batches.items()
        ]
        torch.stack(losses).sum().backward()
        rate.copy_(rates[now][0])
        optimiser.step()
        now.add_(1)

    if rates.is_cuda and len(rates) > _BEFORE_RECORDING:
        _replay(step, len(rates))
    else:
        with reusing_memory():
            for _ in rates:
                step()


def _replay(step: Callable[[], None], times: int) -> None:
    """A step is hundreds of tiny kernels, slower to launch than to run. A CUDA graph launches them as one."""
    stream, recording = torch.cuda.Stream(), torch.cuda.CUDAGraph()
    stream.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(stream):
        for _ in range(_BEFORE_RECORDING):
            step()
    with torch.cuda.graph(recording, stream=stream):
        step()
    for _ in range(times - _BEFORE_RECORDING):
        recording.replay()
    torch.cuda.synchronize()


def _schedule(step: int, steps: int) -> float:
    """Up over the first tenth of the steps, then down to nothing."""
    return min(10 * (step + 1) / steps, 1 - step / steps)


def _batches(
    pool: Examples, steps: int, size: int, rng: np.random.Generator, device: torch.device
) -> tuple[torch.Tensor, torch.Tensor]:
    """Every step's pairs and labels, drawn at once so that a GPU never waits for them."""
    drawn = np.repeat(np.arange(len(pool.label)), rng.multinomial(steps * size, pool.chance / pool.chance.sum()))
    drawn = rng.permutation(drawn).reshape(steps, size)
    pairs = np.stack([pool.pairs[drawn, 0], pool.pairs[drawn, 1]], axis=1)
    return torch.from_numpy(pairs).to(device), torch.from_numpy(pool.label[drawn]).to(device)
