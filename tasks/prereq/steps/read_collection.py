"""Joins a collection's sheets, books and transcripts into tables, and proposes concepts where it names none."""

import logging
from functools import cache
from pathlib import Path

from pydantic import BaseModel

from prereq.core import lake
from prereq.core.errors import UnavailableError
from prereq.ingest.collection.ingest import read_material
from prereq.steps import parse_books, transcribe
from prereq.steps.collection import Collection, changed, contents
from prereq.steps.media import Media
from prereq.steps.run import Run
from prereq.steps.stages import advance

log = logging.getLogger(__name__)


class Outcomes(BaseModel):
    """What became of a collection's books, recordings and captions, by their path within it."""

    results: dict[str, str]  # the folder that is used, relative to the cache
    rejected: dict[str, str]
    other_cache: list[str]  # what later runs need too, to see that they have nothing to redo
    is_incomplete: bool

    @classmethod
    def of(cls, one: Collection) -> "Outcomes":
        return cls.model_validate_json((one.results["material"] / "outcomes.json").read_bytes())


def read_collection(run: Run) -> list[Collection]:
    collections = changed(run)
    if any("material" not in one.results for one in collections):
        # After a mend there may be new files. Those that need a GPU wait for their own tasks.
        parse_books.parse_books(run, parse_books.pending_books(run))
        transcribe.read_captions(run, transcribe.pending_captions(run))
    outcomes = cache(lambda name: _outcomes(Collection(run, name)))
    read = advance(
        collections,
        "material",
        lambda one: [one.digests("sheet"), outcomes(one.name)],
        lambda one, out: _read(one, outcomes(one.name), out),
    )
    return advance(read, "proposals", _proposals_key, _propose)


def _outcomes(one: Collection) -> Outcomes:
    if fault := one.unreadable():
        raise UnavailableError(fault)
    media, cache = Media(one), one.run.home.cache
    used = media.sections | media.transcripts
    kinds = (media.books, media.scans, media.captions, media.transcriptions, media.decoded)
    wanted = {folder for kind in kinds for folder in kind.values()}
    others = {*wanted, media.language_model} if media.decoded else wanted
    return Outcomes(
        results={path: str(folder.relative_to(cache)) for path, folder in sorted(used.items())},
        rejected=media.rejected(),
        other_cache=sorted(str(folder.relative_to(cache)) for folder in others - set(used.values())),
        is_incomplete=not all(map(Path.exists, wanted)),
    )


def _read(one: Collection, outcomes: Outcomes, out: Path) -> None:
    log.info("%s: reading its sheets", one.name)
    results = {path: one.run.home.cache / folder for path, folder in outcomes.results.items()}
    books = {path: results[path] for path in one.having("book") if path in results}
    recordings = {path: results.get(path) for path in one.having("recording")}
    try:
        read_material(one.name, one.folder, books, recordings, out)
    finally:
        one.confirm("sheet")
    (out / "outcomes.json").write_text(outcomes.model_dump_json(), encoding="utf-8")


def _proposals_key(one: Collection) -> object:
    tables = contents(one.tables("material"), "concepts", "resources", "sections", "transcripts")
    return [tables, one.run.settings.concepts, one.run.settings.curriculum]


def _propose(one: Collection, out: Path) -> None:
    material = one.results["material"]
    concepts, resources = (lake.read_table(material, table, ["collection"]) for table in ("concepts", "resources"))
    if len(resources) and not len(concepts):
        from prereq.learn.concepts.step import propose  # slow to import

        log.info("%s: proposing concepts", one.name)
        propose(one.name, material, one.run.settings, out)
