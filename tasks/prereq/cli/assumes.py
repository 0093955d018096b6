import click

from prereq.cli import home_option
from prereq.cli._options import (
    approved_option,
    collection_option,
    echo_json,
    json_option,
    known_option,
    open_guide,
)
from prereq.core.home import Home


@click.command("assumes")
@click.argument("part")
@known_option
@click.option("--limit", type=click.IntRange(1, 1_000_000), default=10, show_default=True, help="How many to show.")
@collection_option
@approved_option
@json_option
@home_option
def command(
    part: str,
    known: tuple[str, ...],
    limit: int,
    collection: str | None,
    approved_only: bool,
    as_json: bool,
    home: Home,
) -> None:
    """Show what to read before a chapter, book, grade or lecture, such as "chapter 7"."""
    from prereq.serve.guide.describe import describe_assumptions

    guide = open_guide(home, approved_only)
    answer = guide.assumes(part, known, collection=collection, limit=limit)
    if as_json:
        echo_json(answer)
    else:
        click.echo("\n".join(describe_assumptions(guide.read(collection, [part, *known])[1], answer)))
