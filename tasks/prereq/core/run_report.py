"""What a run did to each collection, kept for operators."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from prereq.core.files import write_text
from prereq.core.home import Home

_KEPT = 60


class CollectionReport(BaseModel):
    name: str
    outcome: Literal["unchanged", "rebuilt", "held back", "failed", "removed"]
    reason: str = ""  # why it was rebuilt, what would be lost, or what failed
    edges_gained: int = 0
    edges_lost: int = 0


class RunReport(BaseModel):
    started_at: datetime
    ended_at: datetime
    release: str  # the live one when the run ended
    is_published: bool  # whether this run made it
    collections: list[CollectionReport]
    warnings: dict[str, str] = {}  # source path: reason


def save(home: Home, report: RunReport) -> None:
    write_text(home.run_reports / f"{report.ended_at:%Y%m%dT%H%M%S.%f}.json", report.model_dump_json(indent=1))
    for old in sorted(home.run_reports.glob("*.json"))[:-_KEPT]:
        old.unlink(missing_ok=True)


def recent(home: Home) -> list[RunReport]:
    """Newest first."""
    files = sorted(home.run_reports.glob("*.json"), reverse=True)
    return [RunReport.model_validate_json(file.read_bytes()) for file in files]
