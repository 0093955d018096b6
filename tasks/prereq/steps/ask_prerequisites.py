"""Has the language model, if there is one, pick each concept's direct prerequisites."""

from functools import partial
from pathlib import Path

from prereq.core import lake
from prereq.steps.collection import Collection, contents, gathered, passed
from prereq.steps.consult import Consultation
from prereq.steps.results import advance
from prereq.steps.run import Run


def ask_prerequisites(run: Run) -> None:
    model = Consultation(run, "prerequisites")
    advance(passed(run, "features"), "answers.prerequisites", partial(_key, model), partial(_build, model))


def _key(model: Consultation, collection: Collection) -> object:
    return model.key(collection) and [
        collection.results["features"].name,
        contents(collection.tables("ingested"), "concepts"),
        model.key(collection),
    ]


def _build(model: Consultation, collection: Collection, out: Path) -> None:
    rows = []
    if collection.run.settings.language_model.model:
        from prereq.learn.language_model import prerequisites

        with gathered(collection, collection.tables("ingested", "features")) as tables:
            asked = prerequisites.questions(tables, collection.run.settings)
            rows = prerequisites.labels(tables, asked, model.ask(collection, asked, out))
    lake.write(out, "model_labels", collection.name, rows)
