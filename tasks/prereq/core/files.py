"""Writes that a crash cannot leave half done."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PARTIAL = ".partial-"


@contextmanager
def scratch(parent: Path) -> Iterator[Path]:
    """A private folder on the same disk as `parent`. Pruning removes those that a killed process left."""
    parent.mkdir(parents=True, exist_ok=True)
    folder = Path(tempfile.mkdtemp(prefix=PARTIAL, dir=parent))
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def atomic(target: Path) -> Iterator[Path]:
    """Yield a path to write a file or a folder at. It becomes `target` only if the block succeeds."""
    with scratch(target.parent) as folder:
        draft = folder / target.name
        yield draft
        for written in [draft, *draft.rglob("*")]:
            _flush(written)
        draft.replace(target)


def write_text(target: Path, text: str) -> None:
    with atomic(target) as draft:
        draft.write_text(text, encoding="utf-8")


def link_files(source: Path, target: Path) -> None:
    """Give `target` the files of `source`. They never change, so both can share them on disk."""
    shutil.copytree(source, target, copy_function=link, dirs_exist_ok=True)


def link_tables(tables: dict[str, Path], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for table, file in tables.items():
        link(file, folder / f"{table}.parquet")


def link(source: Path | str, target: Path | str) -> None:
    try:
        os.link(source, target)
    except OSError:  # the cache may be on another disk
        shutil.copyfile(source, target)


def _flush(path: Path) -> None:
    """Without this a power cut can keep the rename and lose the content."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
