"""Joins a collection's sheets, books and transcripts into tables, and proposes concepts where it names none."""

import logging
from functools import cache
from pathlib import Path

from pydantic import BaseModel

from prereq.core import hub, lake
from prereq.core.errors import UnavailableError
from prereq.ingest.collection.ingest import read_material
from prereq.learn.curriculum.reference import entries
from prereq.steps.collection import Collection, changed, contents
from prereq.steps.media import Media
from prereq.steps.results import advance
from prereq.steps.run import Run

log = logging.getLogger(__name__)


class Outcomes(BaseModel):
    """What became of a collection's books, recordings and captions, by their path within it."""

    results: dict[str, str]  # the folder that is used, relative to the cache
    rejected: dict[str, str]
    other_cache: list[str]  # what later runs need too, to see that they have nothing to redo
    is_incomplete: bool
    pretrained: dict[str, str]  # the speech model's revision, if it was needed

    @classmethod
    def read(cls, material: Path) -> "Outcomes":
        return cls.model_validate_json((material / "outcomes.json").read_bytes())


def read_collection(run: Run) -> None:
    outcomes = cache(lambda name: _outcomes(Collection(run, name)))
    read = advance(
        changed(run),
        "material",
        lambda collection: _material_key(collection, outcomes(collection.name)),
        lambda collection, out: _read(collection, outcomes(collection.name), out),
    )
    advance(read, "proposals", _proposals_key, _propose)


def _material_key(collection: Collection, outcomes: Outcomes) -> object:
    lectures, curriculum = collection.having("recording", "captions"), collection.run.settings.curriculum
    return [collection.digests("sheet", "details"), outcomes, lectures, lectures and curriculum]


def _outcomes(collection: Collection) -> Outcomes:
    if fault := collection.unreadable():
        raise UnavailableError(fault)
    if collection.live_material:
        return Outcomes.read(collection.live_material)
    media, cache = Media(collection), collection.run.home.cache
    used = media.sections | media.transcripts
    kinds = (media.books, media.scans, media.captions, media.transcriptions, media.decoded)
    wanted = {folder for kind in kinds for folder in kind.values()}
    others = {*wanted, *media.scanned_pages.values(), *([media.language_model] if media.decoded else [])}
    return Outcomes(
        results={path: str(folder.relative_to(cache)) for path, folder in sorted(used.items())},
        rejected=media.rejected(),
        other_cache=sorted(str(folder.relative_to(cache)) for folder in others - set(used.values())),
        is_incomplete=not all(map(Path.exists, wanted)),
        pretrained={"speech": hub.revision(collection.run.settings.speech.model_name)} if media.transcriptions else {},
    )


def _read(collection: Collection, outcomes: Outcomes, out: Path) -> None:
    log.info("%s: reading its sheets", collection.name)
    results = {path: collection.run.home.cache / folder for path, folder in outcomes.results.items()}
    books = {path: results[path] for path in collection.having("book") if path in results}
    recordings = {path: results.get(path) for path in Media(collection).lectures}
    curriculum = entries() if recordings and collection.run.settings.curriculum.enabled else ()
    names = [name for entry in curriculum for name in (entry.name, *entry.aliases)]
    try:
        read_material(collection.name, collection.folder, books, recordings, out, collection.having("details"), names)
    finally:
        collection.confirm("sheet", "details")
    (out / "outcomes.json").write_text(outcomes.model_dump_json(), encoding="utf-8")


def _proposals_key(collection: Collection) -> object:
    tables = contents(collection.tables("material"), "concepts", "resources", "sections", "transcripts")
    return [tables, collection.run.settings.concepts, collection.run.settings.curriculum]


def _propose(collection: Collection, out: Path) -> None:
    material = collection.results["material"]
    concepts, resources = (lake.read_table(material, table, ["collection"]) for table in ("concepts", "resources"))
    if len(resources) and not len(concepts):
        from prereq.learn.concepts.step import propose  # slow to import

        log.info("%s: proposing concepts", collection.name)
        propose(collection.name, material, collection.run.settings, out)
