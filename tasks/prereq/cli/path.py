import click

from prereq.cli import home_option
from prereq.core.home import Home
from prereq.serve.guide.options import collection_option, echo_json, json_option, known_option, level_option


@click.command("path")
@click.argument("target")
@known_option
@collection_option
@level_option
@json_option
@home_option
def command(
    target: str, known: tuple[str, ...], collection: str | None, level: str | None, as_json: bool, home: Home
) -> None:
    """Show what to learn, in order, to reach a concept or resource."""
    from prereq.serve.guide.lookup import Catalogue
    from prereq.serve.guide.paths import Goal, describe_path
    from prereq.serve.live import connect

    with connect(home) as connection:
        goal = Goal.find(Catalogue(connection, collection), target, known, level)
        if as_json:
            echo_json(goal.steps())
        else:
            click.echo("\n".join(describe_path(goal)))
