"""Has the language model, if there is one, vet each collection's proposed concepts."""

from functools import partial
from pathlib import Path

from prereq.core import lake
from prereq.steps.collection import Collection, contents, gathered, passed
from prereq.steps.consult import Consultation
from prereq.steps.results import advance
from prereq.steps.run import Run


def vet_concepts(run: Run) -> None:
    model = Consultation(run, "concepts")
    advance(passed(run, "proposals"), "answers.concepts", partial(_key, model), partial(_build, model))


def _key(model: Consultation, collection: Collection) -> object:
    return [contents(collection.tables("material", "proposals"), "resources", "proposals"), model.key(collection)]


def _build(model: Consultation, collection: Collection, out: Path) -> None:
    if collection.run.settings.language_model.model and collection.tables("proposals"):
        from prereq.learn.language_model import concepts

        with gathered(collection, collection.tables("material", "proposals")) as tables:
            asked = concepts.questions(tables)
            lake.write(
                out, "proposals", collection.name, concepts.vetted(tables, asked, model.ask(collection, asked, out))
            )
