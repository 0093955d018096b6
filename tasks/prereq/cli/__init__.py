"""The `prereq` command. Each module here defines the command of its own name.

A command imports its work inside its function, so that `--help` and the quick commands start at once.
"""

import logging
import pkgutil
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from prereq.errors import UserError
from prereq.home import Home

home_option = click.option(
    "--home",
    envvar="PREREQ_HOME",
    required=True,
    show_envvar=True,
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    callback=lambda _context, _option, path: Home(path),
    help="The folder that holds sources/.",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        return import_module(f"{__name__}.{cmd_name}").command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands)
@click.version_option(package_name="prereq-platform")
def main() -> None:
    """Work out what must be learned before what."""
    log = logging.getLogger("prereq")
    log.handlers = [logging.StreamHandler()]
    log.setLevel(logging.INFO)
    log.propagate = False
