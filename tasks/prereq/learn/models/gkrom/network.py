"""The layers and heads. Equation numbers are the paper's."""

import warnings

import torch
from torch import Tensor, nn

with warnings.catch_warnings(action="ignore", category=FutureWarning):  # about its own use of torch.jit
    from torch_geometric.nn import GATConv

_HEAD_WIDTH = 64


class Layer(nn.Module):
    """Attention over a node's neighbours (1 to 4), plus a linear path from the node itself (5)."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.attention = GATConv(inputs, outputs, add_self_loops=False, bias=False)
        self.linear = nn.Linear(inputs, outputs)

    def forward(self, nodes: Tensor, edges: Tensor) -> Tensor:
        return self.attention(nodes, edges) + self.linear(nodes)


class OrderHead(nn.Module):
    """The Siamese head (7 to 9): does the first node come before the second?"""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.project = nn.Linear(inputs, _HEAD_WIDTH)
        self.decide = nn.Linear(4 * _HEAD_WIDTH, 1)

    def forward(self, nodes: Tensor, pairs: Tensor) -> Tensor:
        projected = self.project(nodes).relu()
        a, b = projected.index_select(0, pairs[0]), projected.index_select(0, pairs[1])
        # This is decide([a, b, a - b, a * b]), without building that wide matrix.
        of_a, of_b, of_difference, of_product = self.decide.weight.view(4, -1)
        return a @ (of_a + of_difference) + b @ (of_b - of_difference) + (a * b) @ of_product + self.decide.bias


class ContainmentHead(nn.Module):
    """Does the document hold the concept (11 to 13)? Without the product, it could learn only how common each is."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.document, self.concept = nn.Linear(inputs, _HEAD_WIDTH), nn.Linear(inputs, _HEAD_WIDTH)
        self.decide = nn.Linear(3 * _HEAD_WIDTH, 1)

    def forward(self, nodes: Tensor, pairs: Tensor) -> Tensor:
        document = self.document(nodes).relu().index_select(0, pairs[0])
        concept = self.concept(nodes).relu().index_select(0, pairs[1])
        return self.decide(torch.cat([document, concept, document * concept], dim=1)).squeeze(1)


class Dropout(nn.Dropout):
    """On a CPU, torch's own spends a quarter of a step on random numbers. Here one draw serves four values."""

    def forward(self, values: Tensor) -> Tensor:
        if values.is_cuda or not self.training:
            return super().forward(values)
        draws = torch.empty(values.numel() // 4 + 1, dtype=torch.int64).random_(-(2**63), None).view(torch.int16)
        is_kept = draws[: values.numel()].view_as(values) >= int(self.p * 2**16) - 2**15
        return values * is_kept.float().div_(1 - self.p)


class Network(nn.Module):
    def __init__(self, inputs: int, widths: tuple[int, int], dropout: float) -> None:
        super().__init__()
        self.first, self.second = Layer(inputs, widths[0]), Layer(*widths)
        self.dropout = Dropout(dropout)
        self.heads = nn.ModuleDict(
            {
                "concept": OrderHead(widths[1]),
                "resource": OrderHead(widths[1]),
                "containment": ContainmentHead(widths[1]),
            }
        )

    def forward(self, vectors: Tensor, edges: Tensor, into_wanted: Tensor) -> Tensor:
        """The nodes' embeddings (6). The last layer needs only the edges into the nodes that are wanted."""
        return self.second(self.dropout(self.first(self.dropout(vectors), edges).relu()), into_wanted)
