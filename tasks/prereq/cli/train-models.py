from pathlib import Path

import click


@click.command()
@click.argument("books", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--manifest",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Use only the books that this lists, check their files, and take their graphs from graphs/ beside it.",
)
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="Where to write the models. tasks/prereq/learn replaces the shipped ones.",
)
def command(books: Path, manifest: Path | None, out: Path) -> None:
    """Fit all the models that prereq ships, for concepts, lessons and edges.

    BOOKS has a folder for each book, with graph.csv, terms.csv or both.
    """
    from tempfile import TemporaryDirectory

    from prereq.learn.refit.step import refit
    from prereq.steps.training_books import read_books

    with TemporaryDirectory() as work:
        for file in refit(read_books(books, manifest, Path(work)), out):
            click.echo(file.resolve())
