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

    try:
        sections = read_sections(book, Options(model=model, use_outline=outline))
    except OSError as error:  # also a crash or a timeout
        raise click.ClickException(str(error)) from error
    if as_json:
        click.echo("\n".join(json.dumps(section._asdict(), ensure_ascii=False) for section in sections).encode())
        return
    for section in sections:
        heading = " ".join(filter(None, [section.number, section.title])) or "(untitled)"
        notes = [f"p. {section.printed_page}"] if section.printed_page not in (None, str(section.page)) else []
        notes += [section.kind.replace("_", " ")] if section.kind != "teaching" else []
        click.echo(f"{section.page:5}  {'  ' * (section.level - 1)}{heading}" + f"  [{', '.join(notes)}]" * bool(notes))
