"""Works out what must be learned before what."""

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from prereq.serve.guide.guide import Guide

# Libraries read these as they are imported, and child processes inherit them. Each would otherwise report usage.
os.environ.update(
    ORT_DISABLE_TELEMETRY="1",
    DO_NOT_TRACK="1",
    HF_HUB_DISABLE_TELEMETRY="1",
    GX_ANALYTICS_ENABLED="false",
)


def open(home: str | os.PathLike[str]) -> "Guide":
    """Ask a home's live release for paths, lessons and evidence."""
    from prereq.serve.guide.guide import Guide

    return Guide(home)
