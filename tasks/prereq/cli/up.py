from contextlib import suppress

import click

from prereq.cli import home_option
from prereq.core.home import Home


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address that the UI listens on.")
@click.option("--port", default=8080, show_default=True, type=click.IntRange(1, 65535))
@click.option("--database", envvar="PREREQ_DATABASE", show_envvar=True, help="PostgreSQL's URL, for a cluster.")
@click.option("--broker", envvar="PREREQ_BROKER", show_envvar=True, help="Redis's URL, for a cluster.")
@home_option
def command(host: str, port: int, database: str | None, broker: str | None, home: Home) -> None:
    """Start Airflow: the nightly schedule, the UI and backfills.

    With --database and --broker, tasks go to the machines that run `prereq worker`.
    """
    from prereq.orchestration.server import Cluster, serve

    if bool(database) != bool(broker):
        raise click.UsageError("A cluster needs both --database and --broker.")
    with suppress(KeyboardInterrupt):
        serve(home, host, port, Cluster(database, broker, None) if database and broker else None)
