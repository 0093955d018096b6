"""Copies the sample sources into a home."""

import shutil
from pathlib import Path

from prereq.core.files import atomic

COLLECTION = "school"
TARGET = "Acceleration"
BOOK_ONLY = "biology"
BOOK_TARGET = "Natural selection"

_SAMPLE = Path(__file__).parent / "home"


def write_sample(home_root: Path) -> None:
    """Add the sample's files to a home. A file that is already there is the user's, and stays as it is."""
    for file in sorted(_SAMPLE.rglob("*")):
        target = home_root / file.relative_to(_SAMPLE)
        if file.is_file() and not target.exists():
            with atomic(target) as draft:
                shutil.copyfile(file, draft)
