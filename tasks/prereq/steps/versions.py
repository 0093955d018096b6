"""The code and the pretrained models that each cached result depends on."""

from importlib.metadata import version
from pathlib import Path

from prereq.core import hub
from prereq.core.cache import fingerprint
from prereq.core.code import code_digest
from prereq.core.errors import UnavailableError
from prereq.core.settings.root import Settings
from prereq.schema import project

VERSION = version("prereq-platform")

_TEXT = ("core/lake", "text")
_SHEETS = (*_TEXT, "core/encoding.py", "core/corrections.py", "ingest/sheets", "ingest/collection")
_CONCEPTS = (*_TEXT, "learn/concepts", "learn/curriculum")
_MODELS = (*_TEXT, "core/pairs.py", "core/reach.py", "learn/models", "learn/training", "learn/curriculum")
_DBT = ("publish/warehouse/build.py", "core/lake_views.py")
_CHECKS = ("expectations", "publish/checks")

# The keys are the folders of `cache/`.
_CODE = {
    "books": ("core/lake/books.py", "ingest/textbooks"),
    "speech": ("core/encoding.py", "ingest/speech"),
    "material": _SHEETS,
    "proposals": _CONCEPTS,
    "ingested": _SHEETS,
    "checks": (*_CHECKS, "learn/graph/limit.py"),
    "clicks": ("ingest/clickstream",),
    "derived": _DBT,
    "features": (*_CONCEPTS, "ingest/collection"),
    "answers": (*_MODELS, "learn/language_model"),
    "trained": _MODELS,
    "graph": (*_MODELS, "learn/graph"),
    "marts": _DBT,
    "gate": ("publish/releases/losses.py", "publish/releases/regression.py"),
    "release": ("publish/releases", "publish/warehouse", "schema", "serve/explorer", "serve/guide"),
}
_USE_VECTORS = ("features", "answers", "trained", "graph")


def code_versions(settings: Settings) -> dict[str, str]:
    versions = {result: code_digest(*parts) for result, parts in _CODE.items()}
    for result in ("derived", "marts"):
        versions[result] = fingerprint(versions[result], project.digest())
    try:
        encoder = hub.revision(settings.embedding.model)
    except UnavailableError:  # the task that needs the model reports it
        encoder = None
    for result in _USE_VECTORS:
        versions[result] = fingerprint(versions[result], encoder)
    # A speech model on the hub is pinned once it is downloaded, which only a recording without captions calls for.
    models = dict.fromkeys(["proposals", "features"], settings.concepts.model)
    for result, model in {**models, "books": settings.textbooks.model, "speech": settings.speech.model}.items():
        if model and Path(model).exists():
            versions[result] = fingerprint(versions[result], hub.revision(str(model)))
    return versions
