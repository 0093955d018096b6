"""One line of a health report. Levels are the exit statuses that monitoring plugins use."""

from collections.abc import Sequence
from typing import NamedTuple

OK, WARNING, CRITICAL = range(3)


class Finding(NamedTuple):
    level: int
    subject: str
    text: str


def report(findings: Sequence[Finding]) -> str:
    return "\n".join(f"{('ok', 'WARNING', 'CRITICAL')[level]:9}{subject:13}{text}" for level, subject, text in findings)
