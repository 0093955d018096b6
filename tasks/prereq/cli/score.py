import csv
import io
from pathlib import Path

import click

from prereq.cli import home_option
from prereq.core.home import Home
from prereq.core.settings.models import MODELS


@click.command()
@click.argument("pairs", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--model", type=click.Choice(MODELS), help="Default: the model that draws the collection's edges.")
@home_option
def command(pairs: Path, model: str | None, home: Home) -> None:
    """Score the pairs in a sheet, as CSV.

    PAIRS has the columns collection, level, prerequisite and dependent.
    """
    from prereq.serve.scores import COLUMNS, score_sheet
    from prereq.sheets.sheet import read_sheet

    rows = score_sheet(home, pairs, read_sheet(pairs, COLUMNS), model)
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows([(*COLUMNS, "score"), *rows])
    click.echo(text.getvalue().encode(), nl=False)  # UTF-8 in any locale
