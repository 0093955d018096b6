from typing import TYPE_CHECKING

import click

from prereq.cli import home_option
from prereq.core.home import Home
from prereq.serve.guide.options import (
    collection_option,
    echo_json,
    grade_option,
    json_option,
    known_option,
    level_option,
)

if TYPE_CHECKING:
    from prereq.serve.guide.records import Level


@click.command("next")
@known_option
@click.option("--limit", type=click.IntRange(1, 1_000_000), default=10, show_default=True, help="How many to show.")
@grade_option
@collection_option
@level_option
@json_option
@home_option
def command(
    known: tuple[str, ...],
    limit: int,
    grade: float | None,
    collection: str | None,
    level: "Level | None",
    as_json: bool,
    home: Home,
) -> None:
    """Show what can be learned next, given what is known."""
    from prereq.serve.guide.describe import describe_steps
    from prereq.serve.guide.guide import Guide

    steps = Guide(home.root).next(known, collection=collection, level=level, grade=grade, limit=limit)
    if as_json:
        echo_json(steps)
    else:
        click.echo("\n".join(describe_steps(steps)) or "Nothing is left to learn.")
