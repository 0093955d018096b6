from typing import TYPE_CHECKING

import click

from prereq.cli import home_option
from prereq.cli._options import (
    approved_option,
    collection_option,
    echo_json,
    grade_option,
    json_option,
    known_option,
    level_option,
    open_guide,
)
from prereq.core.home import Home

if TYPE_CHECKING:
    from prereq.serve.guide.records import Level


@click.command("next")
@known_option
@click.option("--limit", type=click.IntRange(1, 1_000_000), default=10, show_default=True, help="How many to show.")
@grade_option
@collection_option
@level_option
@approved_option
@json_option
@home_option
def command(
    known: tuple[str, ...],
    limit: int,
    grade: float | None,
    collection: str | None,
    level: "Level | None",
    approved_only: bool,
    as_json: bool,
    home: Home,
) -> None:
    """Show what can be learned next, given what is known."""
    from prereq.serve.guide.describe import describe_ignored, describe_steps

    steps = open_guide(home, approved_only).next(known, collection=collection, level=level, grade=grade, limit=limit)
    if as_json:
        echo_json(steps)
    else:
        lines = (
            [*describe_steps(steps), *describe_ignored(steps[0].ignored)] if steps else ["Nothing is left to learn."]
        )
        click.echo("\n".join(lines))
