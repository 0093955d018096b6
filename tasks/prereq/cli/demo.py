import shlex
from pathlib import Path

import click

from prereq.core.home import Home


@click.command()
@click.option(
    "--home",
    "root",
    envvar="PREREQ_HOME",
    default="demo-home",
    show_default=True,
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    help="A new or empty folder, or an earlier demo.",
)
@click.pass_context
def command(context: click.Context, root: Path) -> None:
    """Make a sample home, run it, and show a learning path."""
    from prereq.cli import path, run
    from prereq.demo import sample

    home, marker = Home(root), root / ".demo"
    if not marker.exists() and root.exists() and any(root.iterdir()):
        raise click.ClickException(
            f"{root} is not empty, and the demo never adds to your own home. Use another --home."
        )
    if not marker.exists():
        sample.write_sample(root)
        marker.touch()
    context.invoke(run.command, home=home)
    for collection, target, source in [
        (sample.BOOK_ONLY, sample.BOOK_TARGET, "one book alone"),
        (sample.COLLECTION, sample.TARGET, "a concept list, labels, a book and videos"),
    ]:
        click.echo(f"\nHow to get to {target}, from {source}:\n")
        context.invoke(path.command, target=target, collection=collection, home=home)
    where = f"--home {shlex.quote(str(root))}"
    click.echo(
        f"\nWhere to look next:\n"
        f"  The graph in a browser   {(home.live_release() / 'explorer.html').as_uri()}\n"
        f"  The same, to correct it  prereq serve {where}\n"
        f"  The tables               prereq sql \"from edges where origin = 'predicted'\" {where}\n"
        f"  Airflow                  prereq up {where}\n"
        f"  The inputs, to copy      {home.collections}"
    )
