"""Has the language model, if there is one, vet each collection's proposed concepts."""

from functools import partial
from pathlib import Path

from prereq.core import lake
from prereq.steps.collection import Collection, contents, gathered
from prereq.steps.consult import Consultation
from prereq.steps.read_collection import read_collection
from prereq.steps.run import Run
from prereq.steps.stages import advance


def vet_concepts(run: Run) -> list[Collection]:
    model = Consultation(run, "concepts")
    return advance(read_collection(run), "answers.concepts", partial(_key, model), partial(_build, model))


def _key(model: Consultation, one: Collection) -> object:
    return [contents(one.tables("material", "proposals"), "resources", "proposals"), model.key(one)]


def _build(model: Consultation, one: Collection, out: Path) -> None:
    if one.run.settings.language_model.model and one.tables("proposals"):
        from prereq.learn.language_model import concepts

        with gathered(one, one.tables("material", "proposals")) as tables:
            asked = concepts.questions(tables)
            lake.write(out, "proposals", one.name, concepts.vetted(tables, asked, model.ask(one, asked, out)))
