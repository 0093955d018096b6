"""The fields of `TextbookSettings` and their defaults, as a plain tuple, so that `prereq parse` starts at once."""

from pathlib import Path
from typing import NamedTuple


class Options(NamedTuple):
    model: Path | None = None
    use_outline: bool = True
    max_megabytes: int = 1000
    max_pages: int = 10_000
    max_seconds: int = 600
