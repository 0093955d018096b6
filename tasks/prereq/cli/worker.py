from contextlib import suppress

import click

from prereq.cli import home_option
from prereq.core.home import Home


@click.command()
@click.option("--queue", "queues", multiple=True, default=["default"], type=click.Choice(["default", "gpu"]))
@click.option("--concurrency", default=1, show_default=True, type=click.IntRange(1), help="Tasks at a time.")
@click.option("--database", envvar="PREREQ_DATABASE", show_envvar=True, required=True, help="PostgreSQL's URL.")
@click.option("--broker", envvar="PREREQ_BROKER", show_envvar=True, required=True, help="Redis's URL.")
@click.option("--api-url", envvar="PREREQ_API_URL", show_envvar=True, required=True, help="Where `prereq up` is.")
@home_option
def command(queues: tuple[str, ...], concurrency: int, database: str, broker: str, api_url: str, home: Home) -> None:
    """Run a cluster's tasks on this machine."""
    from prereq.orchestration.server import Cluster, work

    with suppress(KeyboardInterrupt):
        work(home, Cluster(database, broker, api_url), queues, concurrency)
