"""The `prereq` command. Each module here defines the command of its own name.

A command imports its work inside its function, so that `--help` and the quick commands start at once.
"""

import logging
import pkgutil
from difflib import get_close_matches
from importlib import import_module
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

import click

from prereq.core.errors import UserError, needs_platform
from prereq.core.home import Home


def _home(_context: click.Context, _option: click.Parameter, path: Path) -> Home:
    """A run writes in its home, so a slip must not make one of a folder among the user's sources."""
    for outer in map(Home, path.parents):
        if path.is_relative_to(outer.sources) and outer.collections.is_dir():
            raise click.BadParameter(f"{path} is among the sources of a home. The home is {outer.root}.")
    return Home(path)


home_option = click.option(
    "--home",
    envvar="PREREQ_HOME",
    required=True,
    show_envvar=True,
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    callback=_home,
    help="The folder that holds sources/.",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_")]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        names = self.list_commands(ctx)
        if cmd_name in names:
            return import_module(f"{__name__}.{cmd_name}").command
        # Click suggests only among commands that are already loaded.
        if not ctx.resilient_parsing and (close := get_close_matches(cmd_name, names, 1)):
            ctx.fail(f"No such command '{cmd_name}'. Did you mean '{close[0]}'?")
        return None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise click.ClickException(str(error)) from error
        except ModuleNotFoundError as error:
            raise click.ClickException(needs_platform(error)) from error


@click.group(cls=_Commands)
@click.version_option(
    package_name="prereq-platform" if any(distributions(name="prereq-platform")) else "prereq-serving"
)
def main() -> None:
    """Work out what must be learned before what."""
    log = logging.getLogger("prereq")
    log.handlers = [logging.StreamHandler()]
    log.setLevel(logging.INFO)
    log.propagate = False
