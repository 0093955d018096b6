"""Turns a model's graph into the lake's tables. Sentences and quotations come from the material, not from the model."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from prereq.asking.graph import Concept, ModelGraph
from prereq.asking.intake import name_key
from prereq.core import lake
from prereq.core.lake import Row
from prereq.text.mentions import Finder, unqualified

MARK = "[AI-written]"  # ends a definition that is the model's own, so that it shows wherever the definition does
_ADDED = 0.5  # the confidence of a concept that rests on the model's word
_LONGEST_SENTENCE = 400
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?![a-z])|(?<=。)|\n")
_LINK = re.compile(r"://|www\.|\w@\w|\]\(")


def write_tables(graph: ModelGraph, out: Path) -> None:
    """`model_lists`, `model_labels` and, where it has revised them, `proposals`."""
    course, concepts = graph.course, list(graph.concepts.values())
    lists = [concept for concept in concepts if concept.needs is not None]
    rows = [concept.term if course.is_listed and concept.term else concept.as_row() for concept in concepts]
    homes = dict(zip(graph.concepts, course.homes(rows), strict=True))
    in_section = cache(lambda home: [] if home is None else _sentences(course.sections[home].text))
    lessons = {name: in_section(home) for name, home in homes.items()}
    if graph.answered and not course.is_listed:
        lake.write(out, "proposals", course.name, _proposals(graph, lessons))
    lake.write(
        out,
        "model_lists",
        course.name,
        ({"concept": one.name, "needs": one.needs, "model": one.model} for one in lists),
    )
    lake.write(out, "model_labels", course.name, _labels(rows, lists, lessons))


def _proposals(graph: ModelGraph, lessons: dict[str, list[str]]) -> Iterator[Row]:
    taken = set(map(name_key, graph.concepts))
    for concept in graph.concepts.values():
        term = concept.term
        aliases = {name_key(alias): alias for alias in reversed(concept.aliases) if name_key(alias) not in taken}
        yield {
            "concept": concept.name,
            "aliases": list(aliases.values())[::-1],
            "description": _description(concept, lessons[concept.name]),
            "confidence": (term["confidence"] + 1) / 2 if term else _ADDED,
            "is_proposed": True,
            "proposed_in": term and term.get("proposed_in"),
            "added_by": None if term and term["is_proposed"] else concept.model,
        }
    for term in graph.course.terms:
        if graph.is_waiting(term):
            yield term
        elif not graph.find(term["concept"]):  # a near miss, which a teacher can still keep
            yield term | {"is_proposed": False, "confidence": term["confidence"] / 2}


def _description(concept: Concept, lesson: list[str]) -> str | None:
    """The material's own sentence, where one serves."""
    term, name = concept.term, re.escape(unqualified(concept.name))
    is_one_sense = unqualified(concept.name) == concept.name
    if term and term["description"] and ((term["is_proposed"] and is_one_sense) or not concept.definition):
        return term["description"]
    defines = re.compile(
        rf"^(an? |the )?{name}s? (is|are) (an?|the|defined) |(called|known as) (an? |the )?{name}\b", re.I
    )
    if is_one_sense and (sentence := next(filter(defines.search, lesson), None)):
        return sentence
    # A sentence in a book could ask for a link to be written here.
    if concept.definition and len(concept.definition) <= _LONGEST_SENTENCE and not _LINK.search(concept.definition):
        return f"{concept.definition} {MARK}"
    return next(filter(re.compile(name, re.IGNORECASE).search, lesson), None)


def _labels(rows: list[Row], lists: list[Concept], lessons: dict[str, list[str]]) -> Iterator[Row]:
    """A quotation is the concept's description, or a sentence of its section, that names both ends."""
    descriptions = {row["concept"]: _sentences(row["description"] or "") for row in rows}
    sentences = list({one: None for texts in (descriptions, lessons) for text in texts.values() for one in text})
    found = Finder([[row["concept"], *row["aliases"]] for row in rows]).locate(sentences)
    named = {(sentences[text], rows[item]["concept"]) for text, item in zip(found.text, found.item, strict=True)}
    for concept in lists:
        about = descriptions[concept.name] + [one for one in lessons[concept.name] if (one, concept.name) in named]
        for need in concept.needs or []:
            quotation = next((one for one in about if (one, need) in named), None)
            pair = {"level": "concept", "prerequisite": need, "dependent": concept.name}
            yield pair | {"label": 1, "model": concept.model, "quotation": quotation}


def _sentences(text: str) -> list[str]:
    return [one for part in _SENTENCE_END.split(text) if 0 < len(one := part.strip()) <= _LONGEST_SENTENCE]
