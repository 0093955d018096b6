from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from prereq.learn.concepts.training import ListedTerm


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

    examples = []
    for folder in book_folders(books):
        terms = read_terms(folder)
        with TemporaryDirectory() as material:
            read_book(folder, Path(material))
            examples.append(book_examples(Path(material), terms))
    models = fit(examples)
    with atomic(out) as draft:
        draft.write_bytes(models.to_bytes())
    click.echo(out.resolve())


def book_folders(books: Path) -> list[Path]:
    if not (folders := sorted(sheet.parent for sheet in books.glob("*/terms.csv"))):
        raise click.ClickException(f"No folder in {books} has a terms.csv.")
    return folders


def read_terms(folder: Path) -> list["ListedTerm"]:
    from prereq.learn.concepts.training import ListedTerm
    from prereq.sheets.sheet import read_sheet

    terms, sheet = [], folder / "terms.csv"
    for number, row in read_sheet(sheet, ["term", "places"], ["kind"]):
        places, kind = row["places"].replace(",", " ").split(), row.get("kind", "").lower()
        if not all(map(str.isdecimal, places)):
            raise click.ClickException(f"{sheet}: row {number}: places must be whole numbers, such as 12 40.")
        if kind not in ("", "glossary", "index"):
            raise click.ClickException(f"{sheet}: row {number}: kind must be glossary or index.")
        terms.append(ListedTerm(row["term"], frozenset(map(int, places)), kind != "index"))
    return terms


def read_book(folder: Path, out: Path) -> None:
    """Write the tables that a run would make of the book."""
    from prereq.core.settings.root import Settings
    from prereq.ingest.collection.ingest import read_material
    from prereq.ingest.textbooks.step import parse_to

    pdfs = [file for file in folder.iterdir() if file.suffix.lower() == ".pdf"]
    if len(pdfs) + (folder / "resources.csv").exists() != 1:
        raise click.ClickException(f"{folder} must hold either one PDF or resources.csv.")
    parsed = out / "parsed"
    parsed.mkdir()
    for pdf in pdfs:
        parse_to(pdf, parsed, Settings().textbooks)
    read_material(folder.name, folder, {f"textbooks/{pdf.name}": parsed for pdf in pdfs}, {}, out)
