import click

from prereq.cli import home_option
from prereq.core.home import Home


@click.command()
@click.argument("release", required=False)
@home_option
def command(release: str | None, home: Home) -> None:
    """Make the release before the live one live again, or the one named.

    It stays live until the sources, the settings or the code change.
    """
    from prereq.publish.releases.switch import roll_back

    click.echo(f"Release {roll_back(home, release)} is live.")
