"""What is left to ask about the live release, for `prereq ask` and the editor."""

from collections.abc import Iterator
from pathlib import Path

from prereq.asking.course import Course
from prereq.asking.plan import Planner
from prereq.asking.store import CHAT, Request, Store
from prereq.asking.trust import Answers
from prereq.core import manifest
from prereq.core.errors import UserError
from prereq.core.settings.language_model import LanguageModelSettings

_CHAT_CONTEXT = 32_768  # tokens, which any chat window has


def live_courses(release: Path) -> Iterator[Course]:
    return (live_course(release, name) for name, build in manifest.read(release).collections.items() if build.inputs)


def live_course(release: Path, collection: str) -> Course:
    folder = manifest.collection_folder(release, collection)
    if not (folder / "outline_terms.parquet").exists():
        raise UserError(f"{collection} has not been built by this version of prereq. Run `prereq run` first.")
    return Course.read(collection, folder, folder)


def open_requests(course: Course, store: Store, settings: LanguageModelSettings, is_chat: bool) -> list[Request]:
    """A chat window may answer in place of a model that is set aside."""
    answers = Answers(course, store, settings.model)
    if is_chat:
        return list(Planner(course, CHAT).requests(answers.graph, _CHAT_CONTEXT))
    planner = Planner(course, str(settings.model))
    return [] if answers.set_aside else list(planner.requests(answers.graph, settings.context_tokens))
