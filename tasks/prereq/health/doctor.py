"""Whether this machine can carry out a run in this home."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from prereq.core import manifest
from prereq.core.device import gpu_fault
from prereq.core.errors import UserError
from prereq.core.home import FORMAT, USER_CACHE, Home
from prereq.core.settings.root import Settings, load_settings
from prereq.core.sources import files_under
from prereq.core.threads import cores
from prereq.health.finding import CRITICAL, OK, WARNING, Finding
from prereq.ingest.collection.layout import role
from prereq.orchestration import environment

_LEAST_GIGABYTES = 1
_COMFORTABLE_GIGABYTES = 5


def examine(home: Home) -> Iterator[Finding]:
    yield _attempt("home", lambda: _layout(home))
    USER_CACHE.mkdir(parents=True, exist_ok=True)
    yield from map(_disk, [home.root, USER_CACHE])
    yield _device()
    try:
        settings = load_settings(home)
    except UserError as error:
        yield Finding(CRITICAL, "settings", str(error))
        return
    yield Finding(OK, "settings", f"Models: {', '.join(settings.models)}. Schedule: {settings.schedule}.")
    if settings.notify:
        yield _attempt("notify", lambda: _notifiers(home, settings))
    yield _attempt("embedding", lambda: _embedding(settings))
    if any(
        role(file.relative_to(folder).as_posix()) == "recording"
        for folder in home.collections.glob("*")
        for file in files_under(folder)
    ):
        yield _attempt("speech", lambda: _speech(settings))


def _attempt(subject: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(OK, subject, check())
    except Exception as error:
        return Finding(CRITICAL, subject, str(error))


def _layout(home: Home) -> str:
    manifest.newest(home)
    if not home.sources.is_dir() or not os.access(home.root, os.W_OK):
        raise UserError(f"{home.root} must be writable and hold a sources/ folder.")
    return f"{home.root}, format {FORMAT}."


def _disk(folder: Path) -> Finding:
    free = shutil.disk_usage(folder).free / 1e9
    level = CRITICAL if free < _LEAST_GIGABYTES else WARNING if free < _COMFORTABLE_GIGABYTES else OK
    return Finding(level, "disk", f"{free:.1f} GB free for {folder}.")


def _device() -> Finding:
    import torch

    if not (fault := gpu_fault()):
        return Finding(OK, "device", f"{torch.cuda.get_device_name()}.")
    if not torch.cuda.device_count():
        return Finding(OK, "device", f"No GPU, so models run on {cores()} CPU cores. torch says: {fault}")
    needs = f"torch {torch.__version__} needs a driver for CUDA {torch.version.cuda}"
    if built_for := torch.cuda.get_arch_list():
        needs += f" and a GPU of {', '.join(built_for)}"
    return Finding(WARNING, "device", f"The GPU cannot be used, so models run on {cores()} CPU cores. {needs}: {fault}")


def _notifiers(home: Home, settings: Settings) -> str:
    """In another process, because importing Airflow takes over logging and makes a folder."""
    with tempfile.TemporaryDirectory() as scratch:
        env = environment.without_airflow_settings() | environment.common(home, settings, Path(scratch), retries=0)
        command = [sys.executable, "-P", "-m", "prereq.orchestration.wiring"]
        check = subprocess.run(command, env=env, capture_output=True, text=True)
    if check.returncode:
        raise UserError(check.stderr.strip())
    return f"{', '.join(entry.notifier for entry in settings.notify)}. Nothing was sent."


def _embedding(settings: Settings) -> str:
    from prereq.text.vectors import embed

    # A text that the cache has never seen makes the model itself answer.
    (vector,) = embed([f"check {os.urandom(4).hex()}"], settings.embedding)
    return f"{settings.embedding.model} gives {len(vector)} dimensions."


def _speech(settings: Settings) -> str:
    from prereq.ingest.speech import runtime

    runtime.checkpoint(settings.speech.model_name, settings.speech.engine)
    return f"{settings.speech.model_name} is on this machine."
