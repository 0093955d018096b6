import click

from prereq.cli import home_option
from prereq.core.home import Home
from prereq.serve.guide.options import collection_option, echo_json, json_option, level_option


@click.command("why")
@click.argument("prerequisite")
@click.argument("dependent")
@collection_option
@level_option
@json_option
@home_option
def command(
    prerequisite: str, dependent: str, collection: str | None, level: str | None, as_json: bool, home: Home
) -> None:
    """Show the evidence that one item comes before another."""
    from prereq.serve.guide.lookup import Catalogue
    from prereq.serve.guide.why import describe, explain
    from prereq.serve.live import connect

    with connect(home) as connection:
        answer = explain(Catalogue(connection, collection), prerequisite, dependent, level)
    if as_json:
        echo_json(answer)
    else:
        click.echo("\n".join(describe(answer)))
