import json
from pathlib import Path

import click

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("book", type=_FILE)
@click.option("--json", "as_json", is_flag=True, help="Print each section, with its text, as a line of JSON.")
@click.option("--outline/--no-outline", default=True, help="Use the book's bookmarks if they are good (the default).")
@click.option("--model", type=_FILE, help="A model from `prereq train-headings`.")
def command(book: Path, as_json: bool, outline: bool, model: Path | None) -> None:
    """Split a textbook PDF into its sections."""
    from prereq.core.settings.parser_options import Options
    from prereq.ingest.textbooks.step import read_sections

    for section in read_sections(book, Options(model=model, use_outline=outline)):
        if as_json:
            click.echo(json.dumps(section._asdict(), ensure_ascii=False).encode())
        else:
            heading = " ".join(filter(None, [section.number, section.title])) or "(untitled)"
            click.echo(f"{section.page:5}  {'  ' * (section.level - 1)}{heading}")
