import click

from prereq.cli import home_option
from prereq.core.home import Home
from prereq.serve.guide.options import collection_option, echo_json, json_option, known_option, level_option


@click.command("next")
@known_option
@click.option("--limit", type=click.IntRange(1, 1_000_000), default=10, show_default=True, help="How many to show.")
@collection_option
@level_option
@json_option
@home_option
def command(
    known: tuple[str, ...], limit: int, collection: str | None, level: str | None, as_json: bool, home: Home
) -> None:
    """Show what can be learned next, given what is known."""
    from prereq.serve.guide.lookup import Catalogue
    from prereq.serve.guide.paths import describe_steps, next_steps
    from prereq.serve.live import connect

    with connect(home) as connection:
        steps = next_steps(Catalogue(connection, collection), known, level, limit)
    if as_json:
        echo_json(steps)
    else:
        click.echo("\n".join(describe_steps(steps)) or "Nothing is left to learn.")
