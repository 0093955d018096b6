"""Has a language model pick each concept's direct prerequisites from a short list."""

from collections import deque
from pathlib import Path

from prereq.core import lake
from prereq.core.lake import Row
from prereq.core.settings.root import Settings
from prereq.learn.language_model.passages import opening, sentences
from prereq.learn.language_model.questions import Prerequisites, Question
from prereq.learn.language_model.store import Store
from prereq.learn.training.shortlist import shortlists
from prereq.text.mentions import Finder

_SHORTLIST = 40
_PASSAGE = 450  # characters


def questions(tables: Path, settings: Settings) -> list[Question]:
    """From `concepts`, `resources` and `coverings`. No label bears on them, so held-out labels cannot leak."""
    options = shortlists(tables, settings, _SHORTLIST)
    concepts = {row["concept"]: row for row in lake.read(tables, "concepts")}
    texts = {row["resource"]: row["text"] or "" for row in lake.read(tables, "resources", ["resource", "text"])}
    coverings = lake.read_table(tables, "coverings", ["concept", "resource", "rank", "offset"]).drop_null().to_pylist()
    lessons = {
        row["concept"]: texts[row["resource"]][row["offset"] :][: 2 * _PASSAGE] for row in coverings if row["rank"] == 1
    }
    asked = []
    for name in _related_together(options):
        description, lesson = concepts[name]["description"] or "", lessons.get(name, "")
        passage = opening(lesson if description in lesson[:_PASSAGE] else f"{description} {lesson}", _PASSAGE)
        if options[name]:
            # A bare name may mean something else in another subject.
            identity = description or concepts[name]["collection"]
            asked.append(Question(Prerequisites, name, passage, tuple(options[name]), identity))
    return asked


def labels(tables: Path, asked: list[Question], store: Store) -> list[Row]:
    """The rows of `model_labels`: each pick, and each of a concept's short list that was offered and passed over."""
    concepts = lake.read(tables, "concepts", ["concept", "aliases"])
    names = [row["concept"] for row in concepts]
    # An answer outlives a rename or a merge, which leaves the old name as an alias.
    named = {alias: row["concept"] for row in concepts for alias in row["aliases"] or []} | {
        name: name for name in names
    }
    finder, rows = Finder([[row["concept"], *(row["aliases"] or [])] for row in concepts]), []
    passages = [(question.item, sentence) for question in asked for sentence in sentences(question.text)]
    found = finder.locate([sentence for _, sentence in passages])
    quotations = {
        (names[item], passages[at][0]): passages[at][1]
        for at, item in zip(found.text[::-1], found.item[::-1], strict=True)
    }
    for question in asked:
        said: dict[str, int] = {}
        answers = [
            (offered, answer) for offered, answer in store.answers(question) if isinstance(answer, Prerequisites)
        ]
        for offered, _ in answers:
            said |= dict.fromkeys(offered.intersection(question.options), 0)
        said |= {named[name]: 1 for _, answer in answers for name in answer.needs if name in named}
        rows += [
            {"level": "concept", "prerequisite": name, "dependent": question.item, "label": label, "model": store.model}
            | {"quotation": quotations.get((name, question.item)) if label else None}
            for name, label in sorted(said.items())
            if name != question.item
        ]
    return rows


def _related_together(options: dict[str, list[str]]) -> list[str]:
    """An order in which neighbours have much the same options, so that a request offers few."""
    near = {name: list(listed[:3]) for name, listed in options.items()}
    for name, listed in options.items():
        for other in listed[:3]:
            near[other].append(name)
    ordered: dict[str, None] = {}
    for seed in sorted(options):
        waiting, start = deque([seed]), len(ordered)
        while waiting and len(ordered) - start < Prerequisites.most:
            if (name := waiting.popleft()) not in ordered:
                ordered[name] = None
                waiting.extend(near[name])
    return list(ordered)
