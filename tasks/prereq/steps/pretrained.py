"""Which version of each pretrained model a run uses."""

from contextlib import suppress
from pathlib import Path

from prereq.core import hub
from prereq.core.errors import UnavailableError
from prereq.core.settings.root import Settings


def revisions(settings: Settings) -> dict[str, str]:
    """By the section of the settings that names the model. Those that ship with prereq count as code."""
    files = {
        "concepts": settings.concepts.model,
        "textbooks": settings.textbooks.model,
        "speech": settings.speech.model,
    }
    found = {section: hub.revision(str(model)) for section, model in files.items() if model and Path(model).exists()}
    with suppress(UnavailableError):  # the task that needs the model reports it
        found["embedding"] = hub.revision(settings.embedding.model)
    return found
