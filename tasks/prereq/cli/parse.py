import json
import logging
from pathlib import Path
from typing import TYPE_CHECKING

import click

from prereq.core.errors import RejectedError, UserError

if TYPE_CHECKING:
    from prereq.core.settings.parser_options import Options
    from prereq.ingest.textbooks.records import Section

_PLACE = "textbooks/book/"  # a folder is read as it would be there

log = logging.getLogger(__name__)


@click.command()
@click.argument("book", type=click.Path(exists=True, path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print each section, with its text, as a line of JSON.")
@click.option("--outline/--no-outline", default=True, help="Use a PDF's bookmarks if they are good (the default).")
@click.option(
    "--model", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="One from `prereq train-headings`."
)
def command(book: Path, as_json: bool, outline: bool, model: Path | None) -> None:
    """Split a book into its sections.

    BOOK is a PDF, EPUB, DOCX, PPTX, HTML, Markdown or Jupyter file, or a folder of them.
    """
    from prereq.core.settings.parser_options import Options
    from prereq.ingest import language
    from prereq.ingest.textbooks.step import read_sections

    options = Options(model=model, use_outline=outline)
    try:
        sections, faults = _read_folder(book, options) if book.is_dir() else (read_sections(book, options), [])
    except OSError as error:  # also a crash or a timeout
        raise click.ClickException(str(error)) from error
    if as_json and sections:
        click.echo("\n".join(json.dumps(section._asdict(), ensure_ascii=False) for section in sections).encode())
    elif sections:
        click.echo("\n".join(map(_line, sections)))
    if not language.is_english(section.text for section in sections):
        log.warning("Warning: %s is not in English. %s", book.name, language.ADVICE)
    if faults or not sections:
        raise UserError("\n".join(faults) or f"{book.name} holds no text that can be read.")


def _read_folder(folder: Path, options: "Options") -> tuple[list["Section"], list[str]]:
    from prereq.ingest.collection.layout import natural_order, role, unread_books
    from prereq.ingest.textbooks import formats
    from prereq.ingest.textbooks.step import read_pages, read_sections

    files = (file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file())
    names = sorted(files, key=natural_order)
    books = [name for name in names if role(_PLACE + name)]
    for path, reason in unread_books([_PLACE + name for name in names]).items():
        if reason and "/." not in path:
            log.warning("Warning: %s: %s", path.removeprefix(_PLACE), reason)
    pages = [name for name in books if formats.is_page(Path(name))]
    sections, faults = read_pages(folder, pages, options) if pages else ([], [])
    for name in (name for name in books if not formats.is_page(Path(name))):
        try:
            sections += [section._replace(file=name) for section in read_sections(folder / name, options)]
        except RejectedError as error:
            faults.append(str(error))
    return sections, faults


def _line(section: "Section") -> str:
    heading = " ".join(filter(None, [section.number, section.title])) or "(untitled)"
    notes = [f"p. {section.printed_page}"] if section.printed_page not in (None, str(section.page)) else []
    notes += [section.kind.replace("_", " ")] if section.kind != "teaching" else []
    return f"{section.page or '':5}  {'  ' * (section.level - 1)}{heading}" + f"  [{', '.join(notes)}]" * bool(notes)
