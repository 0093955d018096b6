"""Tells a whole gzip file from a broken one. It imports little, since it runs in a process of its own."""

from pathlib import Path
from typing import cast

from isal import igzip, isal_zlib

MAX_BYTES = 16 << 30  # an English month inflates to under 2 GB
ERRORS = (EOFError, igzip.BadGzipFile, cast(type[Exception], isal_zlib.error))


def fault(file: Path) -> str | None:
    try:
        with igzip.open(file) as text:
            while text.read(1 << 20) and text.tell() <= MAX_BYTES:
                pass
            return None if text.tell() else "it is empty"
    except ERRORS as error:
        return str(error)
