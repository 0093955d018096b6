"""Finds a pretrained model, by name or folder."""

from collections.abc import Sequence
from pathlib import Path

import platformdirs

from prereq.cache import fingerprint
from prereq.errors import UserError
from prereq.files import write_text

# Text vectors and converted models are kept per user, so that homes share them.
USER_CACHE = platformdirs.user_cache_path("prereq")

_FILES = ("*.json", "*.txt", "*.model", "model*.safetensors")


def model_folder(name: str, files: Sequence[str] = _FILES) -> Path:
    """The hub is asked only for a model that is not yet here, so cached models work offline."""
    from huggingface_hub import snapshot_download

    if Path(name).is_dir():
        return Path(name)
    # A snapshot folder exists as soon as a download starts, so only a marker shows that it is whole.
    marker = USER_CACHE / "models" / fingerprint(name, files)
    if marker.exists() and Path(marker.read_text()).is_dir():
        return Path(marker.read_text())
    try:
        folder = snapshot_download(name, allow_patterns=list(files))
    except Exception as error:
        raise UserError(f"The model {name} is not a folder, and downloading it failed: {error}") from error
    write_text(marker, folder)
    return Path(folder)
