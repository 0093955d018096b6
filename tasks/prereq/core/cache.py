"""The one rule for what is stale: a step's output is a folder named by a fingerprint of all that it depends on."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable
from pathlib import Path

from prereq.core.errors import RejectedError
from prereq.core.files import atomic

_REASON = "rejected.txt"


def fingerprint(*parts: object) -> str:
    """A short digest of content digests, settings and step versions."""
    text = json.dumps(parts, sort_keys=True, default=lambda settings: settings.model_dump(mode="json"))
    return hashlib.sha256(text.encode()).hexdigest()[:24]


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:24]


def cached(folder: Path, build: Callable[[Path], object]) -> Path:
    """Call `build` on an empty folder unless `folder` exists. A rejection is kept as the outcome."""
    if folder.exists():
        os.utime(folder)  # pruning goes by the last use
        return folder
    try:
        with atomic(folder) as draft:
            draft.mkdir()
            try:
                build(draft)
            except RejectedError as error:
                shutil.rmtree(draft)
                draft.mkdir()
                (draft / _REASON).write_text(str(error), encoding="utf-8")
    except OSError:
        if not folder.exists():  # else another run finished the same work first
            raise
    return folder


def rejection(folder: Path) -> str | None:
    """Why the step that made `folder` refused its input, if it did."""
    reason = folder / _REASON
    return reason.read_text(encoding="utf-8") if reason.exists() else None
