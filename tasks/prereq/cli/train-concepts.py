from pathlib import Path

import click


@click.command()
@click.argument("books", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="Where to write the model.")
def command(books: Path, out: Path) -> None:
    """Fit the concept ranker and the lesson model.

    BOOKS has a folder for each book, with terms.csv and either one PDF or resources.csv.
    """
    from tempfile import TemporaryDirectory

    from prereq.core.files import atomic
    from prereq.learn.concepts.training import book_examples, fit
    from prereq.steps.training_books import read_books

    with TemporaryDirectory() as work:
        labelled = read_books(books, None, Path(work))
        models = fit([book_examples(book.material, book.terms, book.graph.concepts) for book in labelled])
    with atomic(out) as draft:
        draft.write_bytes(models.to_bytes())
    click.echo(out.resolve())
