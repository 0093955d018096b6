import logging
from datetime import datetime
from pathlib import Path

import click

from prereq.cli import home_option
from prereq.core.errors import UserError
from prereq.core.home import Home
from prereq.serve.guide.options import check_outside, collection_option

log = logging.getLogger(__name__)


@click.command("review")
@click.option(
    "--pairs", type=click.IntRange(1, 2000), default=50, show_default=True, help="How many pairs to ask about."
)
@click.option("--level", type=click.Choice(["concept", "resource"]), help="Both, unless given.")
@click.option("--reviewer", help="A name to fill in on every row.")
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), help="The .xlsx to write. A new name, unless given."
)
@click.option("--disagreements", "only_disputes", is_flag=True, help="List the disputed verdicts, and write no sheet.")
@collection_option
@home_option
def command(
    pairs: int,
    level: str | None,
    reviewer: str | None,
    out: Path | None,
    only_disputes: bool,
    collection: str | None,
    home: Home,
) -> None:
    """Write a spreadsheet of the pairs whose answers would help most."""
    from prereq.core.files import atomic
    from prereq.serve.guide.lookup import find_collection
    from prereq.serve.live import connect
    from prereq.serve.review.questions import disagreements, questions
    from prereq.serve.review.workbook import write_workbook

    with connect(home) as connection:
        collection = find_collection(connection, collection)
        disputes = list(disagreements(connection, collection))
        if only_disputes:
            click.echo("\n".join(disputes) or "No verdict is disputed.")
            return
        out = out or Path(f"review-{collection}-{datetime.now():%Y%m%d-%H%M%S}.xlsx")
        _check_target(home, out)
        if not (chosen := questions(connection, collection, level, pairs)):
            raise UserError(f"{collection} has no doubtful pair to review.")
    try:
        with atomic(out) as draft:
            write_workbook(chosen, reviewer, draft)
    except OSError as error:
        raise UserError(f"Cannot write {out}: {error}") from error
    click.echo(out)
    log.info("For each of its %d pairs: must the first be learned before the second?", len(chosen))
    log.info("Put yes or no under `verdict`, or nothing if unsure. You may add rows for other pairs.")
    log.info("Then put it in %s, and run `prereq run`.", home.collections / collection / "reviews")
    if disputes:
        log.warning("Disputed verdicts: %d. `prereq review --disagreements` lists them.", len(disputes))


def _check_target(home: Home, out: Path) -> None:
    check_outside(home, out)
    if out.suffix.lower() != ".xlsx":
        raise UserError(f"{out} must end in .xlsx.")
    if out.exists():
        raise UserError(f"{out} exists, and may hold someone's answers. Choose another --out.")
