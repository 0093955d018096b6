import logging
from datetime import datetime
from pathlib import Path
from typing import Literal

import click

from prereq.cli import home_option
from prereq.cli._options import collection_option
from prereq.core.errors import UserError
from prereq.core.home import Home

log = logging.getLogger(__name__)


@click.command("review")
@click.option("--target", "targets", multiple=True, metavar="NAME", help="Ask what this needs. Repeat it for more.")
@click.option(
    "--pairs", type=click.IntRange(1, 2000), default=50, show_default=True, help="How many pairs to ask about."
)
@click.option("--level", type=click.Choice(["concept", "resource"]), help="Ask about this level alone.")
@click.option("--reviewer", help="A name to fill in on every row.")
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), help="The .xlsx to write. A new name, unless given."
)
@click.option("--disagreements", "only_disputes", is_flag=True, help="List the disputed verdicts, and write no sheet.")
@collection_option
@home_option
def command(
    targets: tuple[str, ...],
    pairs: int,
    level: Literal["concept", "resource"] | None,
    reviewer: str | None,
    out: Path | None,
    only_disputes: bool,
    collection: str | None,
    home: Home,
) -> None:
    """Write a spreadsheet of the questions whose answers would help most."""
    from prereq.core.files import atomic
    from prereq.serve.guide.guide import Guide
    from prereq.serve.review.disagreements import disagreements
    from prereq.serve.review.queue import questions
    from prereq.serve.review.workbook import write_workbook

    release, graph = Guide(home.root).read(collection, targets)
    collection = graph.collection
    disputes = list(disagreements(release.connection, collection))
    if only_disputes:
        click.echo("\n".join(disputes) or "No verdict is disputed.")
        return
    out = out or Path(f"review-{collection}-{datetime.now():%Y%m%d-%H%M%S}.xlsx")
    _check_out(home, out)
    aims = [graph.names.find(target, level) for target in targets]
    if not (chosen := questions(release, graph, aims, level, pairs)):
        raise UserError(f"{collection} has no doubtful pair to review{' on those paths' if aims else ''}.")
    try:
        with atomic(out) as draft:
            write_workbook(chosen, reviewer, draft)
    except OSError as error:
        raise UserError(f"Cannot write {out}: {error}") from error
    click.echo(out)
    if doubts := sum(question.kind == "concept" for question in chosen):
        log.info("Start with the tab `concepts`: keep, drop, rename or merge each of its %d doubtful concepts.", doubts)
    asked = sum(len(question.candidates) for question in chosen)
    log.info("For each of %d pairs in the tab `review`: must the first be learned before the second?", asked)
    log.info("Put yes or no under `verdict`, or nothing if unsure. Name what is missing under `also needs`.")
    log.info("Then put it in %s, and run `prereq run`.", home.collections / collection / "reviews")
    if disputes:
        log.warning("Disputed verdicts: %d. `prereq review --disagreements` lists them.", len(disputes))


def _check_out(home: Home, out: Path) -> None:
    home.check_outside(out)
    if out.suffix.lower() != ".xlsx":
        raise UserError(f"{out} must end in .xlsx.")
    if out.exists():
        raise UserError(f"{out} exists, and may hold someone's answers. Choose another --out.")
