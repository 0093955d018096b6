from pathlib import Path

import click

from prereq.cli import home_option
from prereq.core.home import Home


@click.command()
@click.option("--dry-run", is_flag=True, help="Only count the requests and tokens. This is the default.")
@click.option("--write", type=click.Path(dir_okay=False, path_type=Path), help="Write the requests as a batch file.")
@click.option("--read", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Keep a batch's results.")
@home_option
def command(dry_run: bool, write: Path | None, read: Path | None, home: Home) -> None:
    """Show what a language model has yet to be asked, or exchange that as batch files.

    It sends nothing. `prereq run` asks the server in [language_model], and uses the results that were read.
    """
    from tabulate import tabulate

    from prereq.core.settings.root import load_settings
    from prereq.learn.language_model import batch_files
    from prereq.learn.language_model.store import Store
    from prereq.steps.open_questions import open_requests

    settings = load_settings(home)
    if sum(map(bool, [dry_run, write, read])) > 1:
        raise click.UsageError("Give one of --dry-run, --write and --read.")
    if (write or read) and not settings.language_model.model:
        raise click.ClickException(f"Name the model first: set `model` under [language_model] in {home.settings_file}.")
    if write and write.exists():
        raise click.ClickException(f"{write} exists. Choose another name.")
    store = Store(home.answers, settings.language_model.model or "")
    if read:
        answered, unanswered = batch_files.read(read, store)
        click.echo(f"Answers kept: {answered:,}. Missing or unusable: {unanswered:,}. `prereq run` puts them to use.")
        return
    planned = dict(open_requests(home, settings, store))
    rows = []
    for name, requests in planned.items():
        sizes = [(len(one.questions), 1, one.tokens_in, one.tokens_out) for one in requests]
        rows.append([name, *map(sum, zip((0, 0, 0, 0), *sizes, strict=True))])
    click.echo(tabulate(rows, ["collection", "questions", "requests", "tokens in", "tokens out"], intfmt=","))
    if write:
        batch_files.write(
            [one for requests in planned.values() for one in requests], settings.language_model, store, write
        )
