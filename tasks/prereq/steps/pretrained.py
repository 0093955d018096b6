"""Which version of each pretrained model a run uses."""

from contextlib import suppress
from pathlib import Path

from prereq.core import hub
from prereq.core.errors import UnavailableError, UserError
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


def confirm_embedding(settings: Settings, surveyed: dict[str, str]) -> None:
    """Raise if this worker has another version of the model than the one that the run's results are filed under."""
    name = settings.embedding.model
    if "embedding" in surveyed and (found := hub.revision(name)) != surveyed["embedding"]:
        raise UserError(
            f"This machine has revision {found} of {name}, and the run began with {surveyed['embedding']}. "
            "Give the model as NAME@REVISION in prereq.toml."
        )
