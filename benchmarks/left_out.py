"""Grades concepts, lessons and paths, each book with models that were not fitted on it.

    python benchmarks/left_out.py BOOKS --manifest training/books.csv [--out FOLDER]

The arguments are those of `prereq train-models`. Each book's own glossary and index must have been removed. Paths are
graded where a graph has two independent lists. `--out` keeps each fold's models, laid out as in `prereq/learn`.
"""

import argparse
import tempfile
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import harmonic_mean, mean
from unittest.mock import patch

import networkx as nx
from tabulate import tabulate

from prereq.core import lake
from prereq.core.settings.root import Settings
from prereq.learn.concepts import models as concept_models
from prereq.learn.concepts.vocabulary import name_key
from prereq.learn.models import combined
from prereq.learn.models.combined import network
from prereq.learn.models.combined.books import model
from prereq.learn.refit import book_models, networks, step
from prereq.learn.refit.truth import ReferenceGraph
from prereq.learn.training.inputs import load_material
from prereq.learn.training.scoring import level_tables
from prereq.steps.training_books import read_books


def key(name: str) -> str:
    return "".join(name_key(name))


def grade_terms(book: step.Book) -> dict[str, float]:
    """Precision is against glossary and index, and recall against the glossary if any. Aliases earn nothing."""
    places = defaultdict(set)
    for term in [term for term in book.terms if term.in_glossary] or book.terms:
        places[key(term.name)] |= term.places
    found = [key(row["concept"]) for row in lake.read(book.material, "concepts")]
    precision = len({key(term.name) for term in book.terms} & set(found)) / len(found)
    resources, taught = {row["resource"]: row for row in lake.read(book.material, "resources")}, defaultdict(set)
    for row in lake.read(book.material, "coverings"):
        if row["rank"] == 1:
            resource = resources[row["resource"]]
            pages = range(row["page"], resource["last_page"] + 1) if row["page"] else [resource["position"]]
            taught[key(row["concept"])] = set(pages)
    return {
        "terms F1": harmonic_mean([precision, len(places.keys() & found) / len(places)]),
        "lesson": mean([bool(taught[name] & places[name]) for name in found if places.get(name)] or [0]),
    }


def meanings(graph: ReferenceGraph, concepts: dict[str, list[str]]) -> dict[str, int | None]:
    """Each concept's place in the graph, by its name or else by an alias."""
    place = {key(name): at for at, names in enumerate(graph.concepts) for name in names}
    place |= {key(names[0]): at for at, names in enumerate(graph.concepts)}
    return {
        name: next((place[key(each)] for each in [name, *aliases] if key(each) in place), None)
        for name, aliases in concepts.items()
    }


def grade_paths(
    graph: ReferenceGraph, concepts: dict[str, list[str]], edges: list[tuple[str, str]], skip: set[str] = frozenset()
) -> dict[str, float]:
    """`concepts` has the aliases of each, and an edge leads from a prerequisite. docs/accuracy.md has the measures."""
    meant, ours = meanings(graph, concepts), nx.DiGraph(edges)
    ours.add_nodes_from(concepts)
    opinions = [nx.DiGraph(each) for each in graph.opinions]
    for opinion in opinions:
        opinion.add_nodes_from(range(len(graph.concepts)))
    targets, paths = {at: name for name, at in meant.items() if at is not None}, []
    for at, name in targets.items():
        one, two = (nx.ancestors(opinion, at) for opinion in opinions)
        essentials = {each for opinion in opinions for each in opinion.predecessors(at)} & one & two
        if essentials and name not in skip:
            steps = [meant[each] for each in nx.ancestors(ours, name)]
            needed = len((one | two).intersection(steps)) / max(1, len(steps))
            held = len(essentials.intersection(steps)) / len(essentials)
            paths.append((needed, held, held == 1 and needed >= 0.75, len(steps), len(one & two)))
    needed, held, usable, steps, fewest = map(mean, zip(*paths, strict=True))
    found = {"found": len(targets) / len(graph.concepts), "real": len(targets) / len(concepts)}
    scores = {"needed": needed, "essentials": held, "f": harmonic_mean([needed, held]), "usable": usable}
    return found | scores | {"steps": steps, "fewest": fewest}


def drafted_paths(book: step.Book) -> dict[str, float]:
    evidence, settings = replace(load_material(book.material), wanted=("concept",)), Settings()
    tables = dict(level_tables({"combined": combined.fit(evidence, settings)}, evidence, "concept", settings))
    edges = [(row["prerequisite"], row["dependent"]) for row in tables["draft"].to_pylist() if row["is_chosen"]]
    concepts = evidence.items["concept"]
    return grade_paths(book.graph, dict(zip(concepts.names, concepts.aliases, strict=True)), edges)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("books", type=Path)
    parser.add_argument("--manifest", type=Path)
    parser.add_argument("--out", type=Path)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        books = read_books(args.books, args.manifest, Path(work))
        step.find_concepts(books)
        rows = {book.name: grade_terms(book) if book.terms else {} for book in books}
        for_edges, for_networks = (
            [list(examples(book, turn)) for turn, book in enumerate(books)]
            for examples in (step.edge_examples, step.network_examples)
        )
        for fold in range(step.FOLDS):
            others = [at for at in range(len(books)) if at % step.FOLDS != fold]
            edges = book_models.fit([each for at in others for each in for_edges[at]])
            fitted = networks.fit([each for at in others for each in for_networks[at]])
            with patch.object(model, "load_models", return_value=edges), patch.dict(network.shipped(), fitted):
                for book in books[fold :: step.FOLDS]:
                    rows[book.name] |= drafted_paths(book) if len(book.graph.opinions) == 2 else {}
            if args.out:
                files = {
                    concept_models.SHIPPED: (books[fold].material / step.LEFT_OUT).read_bytes(),
                    model.SHIPPED: edges.to_bytes(),
                    network.WEIGHTS: network.to_bytes(fitted),
                }
                list(step.write_models(files, args.out / f"fold-{fold}"))
    print(tabulate([{"book": name} | row for name, row in rows.items() if row], "keys", floatfmt=".3f"))


if __name__ == "__main__":
    main()
