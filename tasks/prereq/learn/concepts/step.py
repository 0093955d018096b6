"""Proposes concepts for a collection that names none, and finds every concept's lessons."""

import logging
from functools import cache
from operator import itemgetter
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array

from prereq.core import lake
from prereq.core.settings.root import Settings
from prereq.learn.concepts import lessons
from prereq.learn.concepts.books import may_teach
from prereq.learn.concepts.lesson_features import Coverage
from prereq.learn.concepts.models import load_models
from prereq.learn.concepts.places import Places
from prereq.learn.concepts.propose import choose, propose_concepts
from prereq.learn.concepts.vocabulary import vocabulary
from prereq.learn.concepts.volumes import Volume, read_volumes
from prereq.learn.lectures.coverings import with_passages
from prereq.text.mentions import Finder

log = logging.getLogger(__name__)


def propose(name: str, material: Path, settings: Settings, out: Path) -> None:
    """Write `proposals`, from the tables `sections` and `resources`."""
    models, known = load_models(settings.concepts.model), vocabulary(settings.curriculum.enabled)
    volumes = read_volumes(material)
    terms = propose_concepts(volumes, models, known)
    chosen = choose(terms, volumes, settings.concepts.min_confidence)
    books = [{passage.series for passage in volume if passage.resource} for volume in volumes]
    rows = [
        {"concept": term.name, "description": term.description, "aliases": term.aliases}
        | {"proposed_in": sorted({book for volume in term.volumes for book in books[volume]})}
        | {"confidence": term.confidence, "is_proposed": term.key in chosen}
        for term in terms
    ]
    log.info("%s: proposed %d concepts", name, len(chosen))
    lake.write(out, "proposals", name, rows)


def find_lessons(name: str, tables: Path, settings: Settings, out: Path) -> None:
    """Write `coverings` and `mentions`, from the items, `sections`, `transcripts` and `given_containment`."""
    concepts = sorted(lake.read(tables, "concepts", ["concept", "aliases", "proposed_in"]), key=itemgetter("concept"))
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
    spellings = [[row["concept"], *(row["aliases"] or [])] for row in concepts]
    books, book_of = np.unique([row["series"] or "" for row in resources], return_inverse=True)
    finder_of = cache(
        lambda kept: Finder([names if is_kept else [] for names, is_kept in zip(spellings, kept, strict=True)])
    )
    finder = finder_of(b"\1" * len(concepts))
    is_sought, in_passing = _sought(books.tolist(), book_of, concepts, finder, volumes, resource_number)

    scored, mentions = [in_passing], []
    for volume in volumes:
        own = is_sought[[book_of[resource_number[each.resource]] for each in volume if each.resource]].any(axis=0)
        if len(found := Coverage(volume, finder_of(own.tobytes()))):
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
    in_books = lessons.across_books(np.concatenate(scored), book_of)
    covered, passages = with_passages(in_books, tables, finder, resource_number)
    covered["teaches"] *= is_sought[book_of[covered["resource"]], covered["concept"]]
    rows = lessons.ranked(lessons.with_labels(covered, labels), resources)
    pins = {label[:2]: row for label, row in zip(labels, given, strict=True) if row["start"] is not None or row["page"]}
    no_lesson = pa.array(rows["rank"] == 0)
    scores = {"mentions": rows["mentions"], "teaches": rows["teaches"], "is_pinned": rows["is_given"]}
    of_lessons = {"rank": pa.array(rows["rank"])} | places.of_lessons(rows, passages, pins)
    of_lessons = {column: pc.if_else(no_lesson, None, values) for column, values in of_lessons.items()}
    lake.write(out, "coverings", name, pa.table(_named(rows, names) | scores | of_lessons))


def _sought(
    books: list[str],
    book_of: NDArray[np.int64],
    concepts: list[lake.Row],
    finder: Finder,
    volumes: list[Volume],
    resources: dict[str, int],
) -> tuple[NDArray[np.bool_], lessons.Coverings]:
    """The concepts whose lessons are sought in each book, and the coverings of the others, which it only names."""
    if len(books) == 1 or not any(row["proposed_in"] for row in concepts):
        return np.ones((len(books), len(concepts)), bool), np.zeros(0, lessons.COVERING)
    texts = {
        resources[one.resource]: f"{one.title}\n\n{one.text}" for volume in volumes for one in volume if one.resource
    }
    named = finder.count([texts[number] for number in range(len(resources))]).tocoo()
    by_book = csr_array((named.data, (book_of[named.row], named.col)), (len(books), len(concepts)))
    is_sought = may_teach(books, concepts, by_book)
    rows = np.zeros(named.nnz, lessons.COVERING)
    rows["resource"], rows["concept"], rows["mentions"] = named.row, named.col, named.data
    return is_sought, rows[~is_sought[book_of[named.row], named.col]]


def _named(rows: lessons.Coverings, names: dict[str, pa.Array]) -> dict[str, pa.Array]:
    return {column: listed.take(rows[column]) for column, listed in names.items()}
