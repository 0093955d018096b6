import click

from prereq.cli import home_option
from prereq.core.home import Home
from prereq.core.settings.models import MODELS


@click.command()
@click.option("--collection", "collections", multiple=True, help="Default: all of them.")
@click.option("--model", "models", multiple=True, type=click.Choice(MODELS), help="Default: those in the settings.")
@home_option
def command(collections: tuple[str, ...], models: tuple[str, ...], home: Home) -> None:
    """Cross-validate the models by pair and by whole item.

    The figures are printed, and published in `metrics` as a new release.
    """
    from prereq.steps.evaluate import evaluate_live

    click.echo(evaluate_live(home, collections, models))
