from pathlib import Path

import click


@click.command()
@click.argument("books", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="Where to write the model.")
def command(books: tuple[Path, ...], out: Path) -> None:
    """Train the heading classifier on PDFs that have bookmarks."""
    from prereq.core.files import write_text
    from prereq.ingest.textbooks.headings.training import train

    write_text(out, train(books))
    click.echo(out.resolve())
