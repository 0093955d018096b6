"""The steps that work on whole collections. dbt and the checks take all the changed ones together."""

import logging
from functools import partial
from pathlib import Path

from prereq.core import lake
from prereq.core.cache import cached, rejection
from prereq.core.files import link, link_files, scratch
from prereq.core.sources import SourceChangedError, files_under
from prereq.ingest.clickstream.extract import extract
from prereq.ingest.collection import ingest as reading
from prereq.ingest.collection.layout import role
from prereq.learn.concepts import step as concepts
from prereq.learn.graph.limit import refuse_huge_closure
from prereq.learn.graph.step import draw
from prereq.publish.warehouse import dbt, schema
from prereq.steps.collection import Collection, changed, needing, succeeded
from prereq.steps.group import Group
from prereq.steps.run import Run

log = logging.getLogger(__name__)


def ingest(run: Run) -> None:
    for collection in changed(run):
        with run.isolated(collection.name):
            media = collection.media
            if all(folder.exists() for folder in (media.books | media.captions | media.transcripts).values()):
                cached(collection.ingested, partial(_ingest, collection))


def derive(run: Run) -> None:
    with scratch(run.home.cache) as work:
        group = Group(run, needing(run, "derived"), "derived", work)
        group.check("ingest", lambda collection: collection.ingested)
        group.each(lambda collection: refuse_huge_closure(collection.ingested, run.settings.labels.reach))
        group.each(_link_articles)
        group.build(dbt.DERIVED, lambda collection: [collection.ingested, collection.clicks])
        group.check("labels", group.draft)
        group.keep()


def build_marts(run: Run) -> None:
    with scratch(run.home.cache) as work:
        group = Group(run, needing(run, "marts"), "marts", work)
        group.check("scores", lambda collection: collection.trained)
        group.each(lambda one: cached(one.drawn, partial(_draw, one)))
        group.each(_link_articles)
        group.build(list(schema.marts()), lambda one: [one.ingested, one.clicks, one.trained, one.drawn])
        group.check("marts", group.draft)
        # `prereq score` reads these. They would more than double the analysts' file.
        group.each(lambda one: link(one.trained / "scores.parquet", group.draft(one) / "scores.parquet"))
        group.keep()


def _draw(one: Collection, out: Path) -> None:
    with scratch(one.run.home.cache) as tables:
        link_files(one.trained, tables)
        link(one.derived / "labels.parquet", tables / "labels.parquet")
        draw(one.name, tables, one.run.settings.edges, out)


def _ingest(collection: Collection, out: Path) -> None:
    log.info("%s: reading its sheets", collection.name)
    media = collection.media
    books = {path: folder for path, folder in media.books.items() if succeeded(folder)}
    recordings = {path: None if rejection(folder) else folder for path, folder in media.transcripts.items()}
    try:
        with scratch(collection.run.home.cache) as material:
            name, settings = collection.name, collection.run.settings
            reading.read_material(name, collection.folder, books, recordings, settings, material)
            proposing = not lake.read(material, "concepts")
            if proposing:
                concepts.propose(name, material, settings, material)
            reading.ingest(name, collection.folder, material, material if proposing else None, None, out)
        concepts.find_lessons(name, out, settings, out)
        lake.write(out, "model_labels", name, [])
    finally:
        _confirm_sheets(collection)


def _confirm_sheets(collection: Collection) -> None:
    surveyed = collection.media.having("sheet", "review")
    for path in surveyed:
        collection.media.files[path].confirm(collection.run.home)
    present = {file.relative_to(collection.folder).as_posix() for file in files_under(collection.folder)}
    for path in present - collection.media.files.keys():
        if role(path) in ("sheet", "review"):
            raise SourceChangedError(f"{path} appeared during the run. The next run reads it.")


def _link_articles(one: Collection) -> None:
    run = one.run
    cached(one.clicks, partial(extract, run.home, one.name, one.ingested, run.clickstream[0], run.settings.clickstream))
