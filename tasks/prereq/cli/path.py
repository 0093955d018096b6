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


@click.command("path")
@click.argument("target")
@known_option
@grade_option
@collection_option
@level_option
@json_option
@home_option
def command(
    target: str,
    known: tuple[str, ...],
    grade: float | None,
    collection: str | None,
    level: "Level | None",
    as_json: bool,
    home: Home,
) -> None:
    """Show what to learn, in order, to reach a concept or resource."""
    from prereq.serve.guide.describe import describe_path
    from prereq.serve.guide.guide import Guide, find_known

    guide = Guide(home.root)
    if as_json:
        echo_json(guide.path(target, known, collection=collection, level=level, grade=grade))
        return
    release, graph = guide.read(collection, [target, *known])
    item = graph.names.find(target, level)
    click.echo("\n".join(describe_path(release, graph, item, find_known(graph, known, item.level), grade)))
