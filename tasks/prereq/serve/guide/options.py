"""Options that the commands which read a release have in common."""

from pathlib import Path

import click

from prereq.core.errors import UserError
from prereq.core.home import Home

collection_option = click.option("--collection", help="Needed where the names given do not tell which is meant.")
level_option = click.option(
    "--level", type=click.Choice(["concept", "resource"]), help="Which is meant, where a name could be either."
)
known_option = click.option(
    "--known", multiple=True, metavar="NAME", help="A concept or resource that the learner knows. Repeat it for more."
)
grade_option = click.option(
    "--grade", type=click.FloatRange(0, 30), metavar="N", help="Show no lesson from a later grade. Kindergarten is 0."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def echo_json(value: object) -> None:
    import msgspec

    click.echo(msgspec.json.encode(value).decode())


def check_outside(home: Home, out: Path) -> None:
    for folder in (home.sources, home.releases):
        if out.resolve().is_relative_to(folder.resolve()):
            raise UserError(f"{out} is inside {folder.name}/, which this command never changes. Choose another --out.")
