"""Where a speech model runs, and the converted copy of it that the CPU uses."""

import ctypes
import json
import logging
import os
from collections.abc import Callable
from pathlib import Path

from prereq.core import hub
from prereq.core.cache import cached, fingerprint
from prereq.core.errors import UserError

log = logging.getLogger(__name__)

_CONVERSION = 1  # raise when a converter's output changes


def uses_gpu(device: str) -> bool:
    found = device != "cpu" and _has_gpu()
    if device == "cuda" and not found:
        raise UserError('The speech device is "cuda", but torch finds no GPU. Use "auto" or "cpu".')
    return found


def _has_gpu() -> bool:
    try:
        ctypes.CDLL("libcuda.so.1")  # spares a machine with no driver the seconds of importing torch
    except OSError:
        return False
    import torch

    return torch.cuda.is_available()


def threads() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return int(os.environ.get("OMP_NUM_THREADS") or min(cores, 8))


def checkpoint(name: str, engine: str) -> Path:
    """The folder of a transformers checkpoint that suits the engine."""
    folder = hub.model_folder(name)
    config = folder / "config.json"
    if not config.exists() or json.loads(config.read_text(encoding="utf-8")).get("model_type") != engine:
        raise UserError(f"The model {name} is not a {engine} checkpoint in the transformers format.")
    if not any(folder.glob("*.safetensors")):  # older checkpoints, the paper's among them
        folder = hub.model_folder(name, ("*.json", "*.txt", "pytorch_model.bin"))
        if not (folder / "pytorch_model.bin").exists():
            raise UserError(f"The model {name} has neither model.safetensors nor pytorch_model.bin.")
    return folder


def converted(folder: Path, convert: Callable[[Path, Path], None]) -> Path:
    """The output of `convert(folder, out)`, made once for each user."""
    files = {file.name: (file.stat().st_size, file.stat().st_mtime_ns) for file in folder.iterdir()}

    def build(out: Path) -> None:
        log.info("Converting the speech model for the CPU. This happens once.")
        convert(folder, out)

    return cached(hub.USER_CACHE / "speech-models" / fingerprint(_CONVERSION, str(folder.resolve()), files), build)
