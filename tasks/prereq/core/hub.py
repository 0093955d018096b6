"""Finds a pretrained model, by name or folder."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from prereq.core.cache import file_digest, fingerprint
from prereq.core.errors import UnavailableError
from prereq.core.files import write_text
from prereq.core.home import USER_CACHE

# One copy of the weights: repositories also hold them in other formats and precisions, such as model.fp32-*.
_FILES = ("*.json", "*.txt", "*.model", "model.safetensors", "model-*-of-*.safetensors", "*_Dense/*")


def model_folder(name: str, files: Sequence[str] = _FILES) -> Path:
    """The hub is asked only for a model that is not yet here, so cached models work offline."""
    if Path(name).is_dir():
        return Path(name)
    # A snapshot folder exists as soon as a download starts, so only a marker shows that it is whole.
    marker = USER_CACHE / "models" / fingerprint(name, files)
    if marker.exists() and Path(marker.read_text()).is_dir():
        return Path(marker.read_text())
    from huggingface_hub import snapshot_download

    try:
        folder = snapshot_download(name, allow_patterns=list(files))
    except Exception as error:
        raise UnavailableError(f"The model {name} is not a folder, and downloading it failed: {error}") from error
    write_text(marker, folder)
    return Path(folder)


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
