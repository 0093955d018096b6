import sys

import click

from prereq.cli import home_option
from prereq.core.home import Home


@click.command()
@home_option
def command(home: Home) -> None:
    """Check the settings, the disk, the device and the models.

    It downloads a model that is missing, and exits 1 if a run would fail.
    """
    from prereq.health.doctor import examine
    from prereq.health.finding import CRITICAL, report

    findings = list(examine(home))
    click.echo(report(findings))
    sys.exit(any(finding.level == CRITICAL for finding in findings))
