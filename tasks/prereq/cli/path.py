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


@click.command("path")
@click.argument("target")
@click.option(
    "--all", "is_whole", is_flag=True, help="List the background too, in reading order. --json always has it."
)
@known_option
@grade_option
@collection_option
@level_option
@approved_option
@json_option
@home_option
def command(
    target: str,
    is_whole: bool,
    known: tuple[str, ...],
    grade: float | None,
    collection: str | None,
    level: "Level | None",
    approved_only: bool,
    as_json: bool,
    home: Home,
) -> None:
    """Show what a concept or resource directly needs, and where to learn it."""
    from prereq.serve.guide.describe import describe_path
    from prereq.serve.guide.guide import path_in
    from prereq.serve.guide.known import find_known

    guide = open_guide(home, approved_only)
    if as_json:
        echo_json(guide.path(target, known, collection=collection, level=level, grade=grade))
        return
    release, graph = guide.read(collection, [target, *known])
    steps = path_in(release, graph, target, list(known), level, grade)
    items = find_known(release, graph, known, graph.items[steps[-1].id].level).items
    click.echo("\n".join(describe_path(release, graph, steps, items, grade, is_whole)))
