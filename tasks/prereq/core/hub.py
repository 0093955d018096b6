"""Finds a pretrained model, by name or folder."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from prereq.core.cache import file_digest, fingerprint
from prereq.core.errors import UnavailableError
from prereq.core.files import write_text
from prereq.core.home import USER_CACHE

# One copy of the weights: repositories also hold them in other formats and precisions, such as model.fp32-*.
_FILES = ("*.json", "*.txt", "*.model", "model.safetensors", "model-*-of-*.safetensors", "*_Dense/*")
# The default models' commits, so that every machine gets the same weights. "NAME@REVISION" pins any other.
_PINNED = {
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "openai/whisper-small": "973afd24965f72e36ca33b3055d56a652f456b4d",
    "facebook/wav2vec2-base-960h": "22aad52d435eb6dbaf354bdad9b0da84ce7d6156",
}

log = logging.getLogger(__name__)


def model_folder(name: str, files: Sequence[str] = _FILES) -> Path:
    """The hub is asked only for a model that is not yet here, so cached models work offline."""
    if Path(name).is_dir():
        return Path(name)
    # A snapshot folder exists as soon as a download starts, so only a marker shows that it is whole.
    marker = USER_CACHE / "models" / fingerprint(name, _PINNED.get(name), files)
    if marker.exists() and Path(marker.read_text()).is_dir():
        return Path(marker.read_text())
    try:
        folder = _download(name, files)
    except Exception as error:
        raise UnavailableError(f"The model {name} is not a folder, and downloading it failed: {error}") from error
    write_text(marker, folder)
    return Path(folder)


def _download(name: str, files: Sequence[str]) -> str:
    from huggingface_hub import snapshot_download
    from huggingface_hub.errors import HfHubHTTPError, LocalEntryNotFoundError

    repository, _, wanted = name.partition("@")
    if name in _PINNED:
        with suppress(HfHubHTTPError, LocalEntryNotFoundError):
            return snapshot_download(repository, revision=_PINNED[name], allow_patterns=list(files))
    folder = snapshot_download(repository, revision=wanted or None, allow_patterns=list(files))
    if _PINNED.get(name, Path(folder).name) != Path(folder).name:  # a mirror may hold only the main branch
        log.warning("Warning: the hub lacks the revision of %s that prereq pins, so its newest is used.", name)
    return folder


def revision(name: str) -> str:
    """The commit of a model on the hub, or a digest of one that is a file or a folder."""
    path = Path(name)
    if not path.exists():
        return model_folder(name).name
    files = [path] if path.is_file() else sorted(filter(Path.is_file, [*path.glob("*"), *path.glob("[!.]*/*")]))
    return fingerprint([_digest(file.resolve(), file.stat().st_ctime_ns, file.stat().st_size) for file in files])


@cache
def _digest(file: Path, changed: int, size: int) -> str:
    return file_digest(file)
