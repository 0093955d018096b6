"""Proposes concepts for a collection that names none, and finds every concept's lessons."""

import logging
from operator import itemgetter
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prereq.core import lake
from prereq.core.settings.root import Settings
from prereq.learn.concepts import lessons
from prereq.learn.concepts.lesson_features import Coverage
from prereq.learn.concepts.models import load_models
from prereq.learn.concepts.places import Places
from prereq.learn.concepts.propose import choose, propose_concepts
from prereq.learn.concepts.vocabulary import vocabulary
from prereq.learn.concepts.volumes import read_volumes
from prereq.learn.lectures.coverings import with_passages
from prereq.text.mentions import Finder

log = logging.getLogger(__name__)


def propose(name: str, material: Path, settings: Settings, out: Path) -> None:
    """Write `proposals`, from the tables `sections` and `resources`."""
    models, known = load_models(settings.concepts.model), vocabulary(settings.curriculum.enabled)
    volumes = read_volumes(material)
    terms = propose_concepts(volumes, models, known)
    chosen = choose(terms, volumes, settings.concepts.min_confidence)
    rows = [
        {"concept": term.name, "description": term.description, "aliases": term.aliases}
        | {"confidence": term.confidence, "is_proposed": term.key in chosen}
        for term in terms
    ]
    log.info("%s: proposed %d concepts", name, len(chosen))
    lake.write(out, "proposals", name, rows)


def find_lessons(name: str, tables: Path, settings: Settings, out: Path) -> None:
    """Write `coverings` and `mentions`, from the items, `sections`, `transcripts` and `given_containment`."""
    concepts = sorted(lake.read(tables, "concepts", ["concept", "aliases"]), key=itemgetter("concept"))
    resources = sorted(
        lake.read(tables, "resources", ["resource", "kind", "file", "stage", "series"]), key=itemgetter("resource")
    )
    if not concepts or not resources:
        lake.write(out, "coverings", name, [])
        lake.write(out, "mentions", name, [])
        return
    concept_number = {row["concept"]: number for number, row in enumerate(concepts)}
    resource_number = {row["resource"]: number for number, row in enumerate(resources)}
    names = {"resource": pa.array(list(resource_number)), "concept": pa.array(list(concept_number))}
    models, volumes = load_models(settings.concepts.model), read_volumes(tables)
    places = Places(tables, volumes, resource_number)
    finder = Finder([[row["concept"], *(row["aliases"] or [])] for row in concepts])

    scored, mentions = [np.zeros(0, lessons.COVERING)], []
    for volume in volumes:
        if len(found := Coverage(volume, finder)):
            scored.append(lessons.score(found, resource_number, models))
            pair, offset = found.quotable()
            quoted = scored[-1][pair]
            mentions.append(pa.table(_named(quoted, names) | places.at(quoted["resource"], offset)))
    lake.write(out, "mentions", name, pa.concat_tables(mentions) if mentions else [])

    given = lake.read(tables, "given_containment")
    given = [row for row in given if row["resource"] in resource_number and row["concept"] in concept_number]
    labels = [
        (resource_number[row["resource"]], concept_number[row["concept"]], row["label"], bool(row["is_pinned"]))
        for row in given
    ]
    book_of = np.unique([row["series"] or "" for row in resources], return_inverse=True)[1]
    in_books = lessons.across_books(np.concatenate(scored), book_of)
    covered, passages = with_passages(in_books, tables, finder, resource_number)
    rows = lessons.ranked(lessons.with_labels(covered, labels), resources)
    pins = {label[:2]: row for label, row in zip(labels, given, strict=True) if row["start"] is not None or row["page"]}
    no_lesson = pa.array(rows["rank"] == 0)
    scores = {"mentions": rows["mentions"], "teaches": rows["teaches"], "is_pinned": rows["is_given"]}
    of_lessons = {"rank": pa.array(rows["rank"])} | places.of_lessons(rows, passages, pins)
    of_lessons = {column: pc.if_else(no_lesson, None, values) for column, values in of_lessons.items()}
    lake.write(out, "coverings", name, pa.table(_named(rows, names) | scores | of_lessons))


def _named(rows: lessons.Coverings, names: dict[str, pa.Array]) -> dict[str, pa.Array]:
    return {column: listed.take(rows[column]) for column, listed in names.items()}
