import sys

import click

from prereq.cli import home_option
from prereq.core.home import Home


@click.command()
@click.option("--max-hours", default=36.0, show_default=True, help="How long ago the last run may have ended.")
@home_option
def command(max_hours: float, home: Home) -> None:
    """Show the live release, its freshness and what is missing.

    Exits 0 when all is well, 1 on a warning, and 2 when the data is stale or absent.
    """
    from prereq.health.finding import report
    from prereq.health.status import examine

    findings = list(examine(home, max_hours))
    click.echo(report(findings))
    sys.exit(max(finding.level for finding in findings))
