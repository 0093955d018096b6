"""Has the language model, if there is one, pick each concept's direct prerequisites."""

from functools import partial
from pathlib import Path

from prereq.core import lake
from prereq.steps.collection import Collection, contents, gathered
from prereq.steps.consult import Consultation
from prereq.steps.extract_features import extract_features
from prereq.steps.run import Run
from prereq.steps.stages import advance


def ask_prerequisites(run: Run) -> list[Collection]:
    model = Consultation(run, "prerequisites")
    return advance(extract_features(run), "answers.prerequisites", partial(_key, model), partial(_build, model))


def _key(model: Consultation, one: Collection) -> object:
    return model.key(one) and [
        one.results["features"].name,
        contents(one.tables("ingested"), "concepts"),
        model.key(one),
    ]


def _build(model: Consultation, one: Collection, out: Path) -> None:
    rows = []
    if one.run.settings.language_model.model:
        from prereq.learn.language_model import prerequisites

        with gathered(one, one.tables("ingested", "features")) as tables:
            asked = prerequisites.questions(tables, one.run.settings)
            rows = prerequisites.labels(tables, asked, model.ask(one, asked, out))
    lake.write(out, "model_labels", one.name, rows)
