"""Fits the models for concepts, and then those for edges, which learn from the concepts that the first ones find."""

import logging
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from prereq.core import lake
from prereq.core.errors import UserError
from prereq.core.files import atomic
from prereq.core.settings.root import Settings
from prereq.learn.concepts import models as concept_models
from prereq.learn.concepts import training
from prereq.learn.concepts.step import find_lessons, propose
from prereq.learn.models.combined import network
from prereq.learn.models.combined.books import model
from prereq.learn.models.combined.books.features import Features
from prereq.learn.models.combined.books.subjects import Subject, subjects
from prereq.learn.refit import book_models, networks
from prereq.learn.refit.truth import ReferenceGraph, Truth, truth_of
from prereq.learn.training.inputs import load_material

FOLDS = 4
LEFT_OUT = "left_out.json.gz"  # the concept models without a fold, among the tables of its first book
_PACKAGE = Path(__file__).parents[1]
_FEWEST_GRAPHS = 3

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Book:
    name: str
    material: Path  # its tables, to which `find_concepts` adds
    terms: list[training.ListedTerm]
    graph: ReferenceGraph  # it may be empty


def refit(books: Sequence[Book], out: Path) -> Iterator[Path]:
    """Writes each model under `out`, where the package `prereq.learn` has it."""
    if sum(bool(book.graph.opinions) for book in books) < _FEWEST_GRAPHS:
        raise UserError(f"At least {_FEWEST_GRAPHS} of the books must have a graph.")
    fitted = {concept_models.SHIPPED: find_concepts(books).to_bytes()}
    log.info("Fitting the models for edges")
    fitted[model.SHIPPED] = book_models.fit(
        [each for turn, book in enumerate(books) for each in edge_examples(book, turn)]
    ).to_bytes()
    fitted[network.WEIGHTS] = network.to_bytes(
        networks.fit([each for turn, book in enumerate(books) for each in network_examples(book, turn)])
    )
    return write_models(fitted, out)


def write_models(fitted: dict[Path, bytes], out: Path) -> Iterator[Path]:
    for shipped, content in fitted.items():
        (file := out / shipped.relative_to(_PACKAGE)).parent.mkdir(parents=True, exist_ok=True)
        with atomic(file) as draft:
            draft.write_bytes(content)
        yield file


def find_concepts(books: Sequence[Book]) -> concept_models.Models:
    """Gives each book the concepts and lessons of a model that was not fitted on it. Returns one fitted on all."""
    examples = [training.book_examples(book.material, book.terms, book.graph.concepts) for book in books]
    for fold in range(min(FOLDS, len(books))):
        log.info("Fitting the models for concepts: fold %d of %d", fold + 1, FOLDS)
        file = books[fold].material / LEFT_OUT
        file.write_bytes(training.fit([each for at, each in enumerate(examples) if at % FOLDS != fold]).to_bytes())
        settings = Settings.model_validate({"concepts": {"model": file}})
        for book in books[fold::FOLDS]:
            propose(book.name, book.material, settings, book.material)
            proposed = (row for row in lake.read(book.material, "proposals") if row["is_proposed"])
            lake.write(book.material, "concepts", book.name, proposed)
            find_lessons(book.name, book.material, settings, book.material)
            _list_concepts(book, settings)
    return training.fit(examples)


def edge_examples(book: Book, turn: int) -> Iterator[book_models.Example]:
    """With the concepts that were found, and by turns with a teacher's list of them or with no curriculum."""
    settings = Settings()
    other = (book.material / "listed", settings) if turn % 3 else (book.material, networks.without_curriculum(settings))
    for tables, chosen in [(book.material, settings), other]:
        for subject, truth in _graded(tables, book.graph):
            yield book_models.Example(book.name, Features(subject, chosen), truth)


def network_examples(book: Book, turn: int) -> Iterator[networks.Example]:
    for subject, truth in _graded(book.material, book.graph):
        yield from networks.examples(subject, truth, turn, Settings())


def _list_concepts(book: Book, settings: Settings) -> None:
    """The book as it is with the graph's concepts as its concepts.csv."""
    (listed := book.material / "listed").mkdir(exist_ok=True)
    for table in book.material.glob("*.parquet"):
        shutil.copyfile(table, listed / table.name)
    lake.write(
        listed, "concepts", book.name, ({"concept": name, "aliases": rest} for name, *rest in book.graph.concepts)
    )
    find_lessons(book.name, listed, settings, listed)


def _graded(tables: Path, graph: ReferenceGraph) -> Iterator[tuple[Subject, Truth]]:
    for subject in subjects(load_material(tables)) if graph.opinions else []:
        if (truth := truth_of(graph, subject.concepts)).direct.nnz:
            yield subject, truth
