"""A transformers wav2vec2 checkpoint with its convolutions rewritten as matrix products.

The convolutions are a third of the arithmetic. As matrix products they run in 8 bits on a CPU and on a GPU's tensor
cores, and windows of unequal length can share a batch without their padding changing the result.
"""

from pathlib import Path
from typing import Any

import torch
import transformers
from torch import nn

# Masking is for training, and checkpoints lack its weights.
_NO_MASKING = {"mask_time_prob": 0.0, "mask_feature_prob": 0.0}


class Recognizer(nn.Module):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        model = transformers.Wav2Vec2ForCTC.from_pretrained(folder, dtype=torch.float32, **_NO_MASKING)
        self.convolutions: Any = nn.ModuleList(map(_Convolution, model.wav2vec2.feature_extractor.conv_layers))
        self.projection = model.wav2vec2.feature_projection
        self.encoder = model.wav2vec2.encoder
        self.head = model.lm_head
        nn.utils.parametrize.remove_parametrizations(self.encoder.pos_conv_embed.conv, "weight")
        self.eval().requires_grad_(False)

    def forward(self, sound: torch.Tensor, lengths: torch.Tensor | None = None) -> torch.Tensor:
        """Log-probabilities by window, frame and symbol. `lengths` says where the padding of each window starts."""
        centred, shares = _centred(sound[:, :, None], lengths)
        variance = (centred * centred * shares).sum(1, keepdim=True)
        hidden = (centred * (variance + 1e-7).rsqrt()).to(self.head.weight.dtype)
        for convolution in self.convolutions:
            lengths = None if lengths is None else convolution.frames(lengths)
            hidden = convolution(hidden, lengths)
        mask = None if lengths is None else _mask(hidden, lengths)
        hidden = self.encoder(self.projection(hidden)[0], attention_mask=mask).last_hidden_state
        return self.head(hidden).float().log_softmax(-1)

    def frames(self, lengths: torch.Tensor) -> torch.Tensor:
        for convolution in self.convolutions:
            lengths = convolution.frames(lengths)
        return lengths


class _Convolution(nn.Module):
    """Works on (window, time, channel), where transformers has time last."""

    def __init__(self, layer: Any) -> None:
        super().__init__()
        [self.width], [self.stride] = layer.conv.kernel_size, layer.conv.stride
        self.linear = nn.Linear(self.width * layer.conv.in_channels, layer.conv.out_channels)
        self.linear.weight = nn.Parameter(layer.conv.weight.transpose(1, 2).flatten(1))
        self.linear.bias = layer.conv.bias
        self.norm = getattr(layer, "layer_norm", nn.Identity())
        self.activation = layer.activation

    def frames(self, lengths: torch.Tensor) -> torch.Tensor:
        return (lengths - self.width) // self.stride + 1

    def forward(self, hidden: torch.Tensor, lengths: torch.Tensor | None) -> torch.Tensor:
        taps = torch.cat([hidden[:, tap : tap + 1 - self.width or None : self.stride] for tap in range(self.width)], 2)
        if not isinstance(self.norm, nn.GroupNorm):
            return self.activation(self.norm(self.linear(taps)))
        # This norm standardizes each channel over time. A channel is linear in the 10 taps, so its variance follows
        # from their covariance, which saves several passes over the largest array in the network.
        centred, shares = _centred(taps.float(), lengths)
        weight = self.linear.weight.float().T
        variance = ((centred * shares).transpose(1, 2) @ centred @ weight * weight).sum(1, keepdim=True)
        weight = weight * self.norm.weight * (variance.clamp(min=0) + self.norm.eps).rsqrt()
        return self.activation(centred.to(taps.dtype) @ weight.to(taps.dtype) + self.norm.bias)


def _centred(values: torch.Tensor, lengths: torch.Tensor | None) -> tuple[torch.Tensor, torch.Tensor]:
    """The values less their mean over time, and each moment's share in that mean, which is 0 for padding."""
    counted = torch.ones_like(values[:, :, :1]) if lengths is None else _mask(values, lengths)[:, :, None]
    shares = counted / counted.sum(1, keepdim=True)
    return values - (values * shares).sum(1, keepdim=True), shares


def _mask(hidden: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
    return torch.arange(hidden.shape[1], device=hidden.device) < lengths[:, None]
