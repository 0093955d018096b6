"""Where a speech model runs, and the converted copy of it that the CPU uses."""

import json
import logging
import os
from collections.abc import Callable
from pathlib import Path

from prereq.core import hub
from prereq.core.cache import cached, fingerprint
from prereq.core.code import code_digest
from prereq.core.device import gpu_fault
from prereq.core.errors import UserError
from prereq.core.threads import cores

log = logging.getLogger(__name__)


def uses_gpu(device: str) -> bool:
    if device == "cuda" and (fault := gpu_fault()):
        raise UserError(f'The speech device is "cuda", but no GPU can be used: {fault} Use "auto" or "cpu".')
    return device != "cpu" and not gpu_fault()


def threads() -> int:
    return int(os.environ.get("OMP_NUM_THREADS") or min(cores(), 8))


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


def converted(folder: Path, convert: Callable[[Path, Path], None], *code: str) -> Path:
    """The output of `convert(folder, out)`, made once for each user. `code` names the modules that do it."""
    files = {file.name: (file.stat().st_size, file.stat().st_mtime_ns) for file in folder.iterdir()}

    def build(out: Path) -> None:
        log.info("Converting the speech model for the CPU. This happens once.")
        convert(folder, out)

    key = fingerprint(code_digest(*(f"ingest/speech/{part}" for part in code)), str(folder.resolve()), files)
    return cached(hub.USER_CACHE / "speech-models" / key, build)
