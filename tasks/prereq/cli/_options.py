"""Options that the commands which read a release have in common."""

from typing import TYPE_CHECKING

import click

from prereq.core.home import Home

if TYPE_CHECKING:
    from prereq.serve.guide.guide import Guide

collection_option = click.option("--collection", help="Needed where the names given do not tell which is meant.")
level_option = click.option(
    "--level", type=click.Choice(["concept", "resource"]), help="Which is meant, where a name could be either."
)
known_option = click.option(
    "--known",
    multiple=True,
    metavar="NAME",
    help="A concept, lesson, chapter, book or grade that the learner knows, or “up to chapter 5”. Repeat it for more.",
)
approved_option = click.option("--approved-only", is_flag=True, help="Show no draft.")
grade_option = click.option(
    "--grade", type=click.FloatRange(0, 30), metavar="N", help="Show no lesson from a later grade. Kindergarten is 0."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def open_guide(home: Home, approved_only: bool) -> "Guide":
    from prereq.serve.guide.guide import Guide

    return Guide(home.root).approved_only() if approved_only else Guide(home.root)


def echo_json(value: object) -> None:
    import msgspec

    click.echo(msgspec.json.encode(value).decode())
